import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runClaude } from '../support/claude/run-claude'
import { addStarters, editGate, emptyRepo } from '../support/gate-project'

const bash = (command) => ({ tool: 'Bash', input: { command } })
const write = (file_path, content) => ({ tool: 'Write', input: { file_path, content } })
const subagent = { tool: 'Agent', input: { description: 'Review', prompt: 'REVIEW-IT', run_in_background: false } }

function project(gates, files = {}) {
  const dir = addStarters(emptyRepo(files), ...gates)
  const play = async (turns, script = {}) => {
    const session = await runClaude(dir, { turns, allowedTools: ['Bash', 'Write', 'Agent'], ...script })
    const requests = session.told
      .filter(({ thread }) => thread === 'main')
      .map(({ messages }) => JSON.stringify(messages))
    const failures = session.messages.filter(({ subtype, exit_code }) => subtype === 'hook_response' && exit_code === 1)
    expect(failures).toEqual([])
    return {
      ...session,
      requests,
      shown: JSON.stringify(session.messages.filter(({ subtype }) => subtype !== 'hook_response')),
    }
  }
  return {
    dir,
    play,
    has: (path) => existsSync(join(dir, path)),
    read: (path) => readFileSync(join(dir, path), 'utf8'),
  }
}

test('command-guard stops a command, and passes a mention and a written reason', async () => {
  const { play, has } = project(['command-guard'])
  const { requests } = await play([
    bash('touch stopped; git reset --hard'),
    bash('echo "git reset --hard" > mention'),
    bash('touch excused; git reset --hard # bypass command-guard: the owner asked for it'),
  ])
  expect(['stopped', 'mention', 'excused'].map(has)).toEqual([false, true, true])
  expect(requests[1]).toContain('throws away uncommitted work')
})

test('ask-unless-allowed asks, which a headless session refuses', async () => {
  const { play, has } = project(['ask-unless-allowed'], { x: 'keep' })
  await play([bash('git status; rm -rf x'), write('src/a.js', '1'), write('config.js', '1')])
  expect(['x', 'src/a.js', 'config.js'].map(has)).toEqual([true, true, false])
})

test('publish-review holds a push until the nested draft is reviewed', async () => {
  const { play, has } = project(['publish-review'], { 'articles/en/a.md': 'Draft.' })
  const review = bash("printf -- '---\\nreviewed: true\\n---\\n' > articles/en/a.md")
  const { requests } = await play([bash('touch early; git push'), review, bash('touch late; git push')])
  expect(['early', 'late'].map(has)).toEqual([false, true])
  expect(requests[1]).toContain('articles/en/a.md')
})

test('post-length refuses a long post and counts a long link as 23', async () => {
  const { play, has } = project(['post-length'])
  await play([
    write('posts/long.txt', 'a'.repeat(281)),
    write('posts/link.txt', `Read https://example.com/${'a'.repeat(300)}`),
  ])
  expect(['posts/long.txt', 'posts/link.txt'].map(has)).toEqual([false, true])
})

test('weekly-limit holds across calls of one reply and across sessions', async () => {
  const { dir, play, read } = project(['weekly-limit'])
  editGate(dir, 'weekly-limit', /commands: \[.*\]/, "commands: ['echo letter']")
  const letters = [Array.from({ length: 4 }, () => bash('echo letter >> sent'))]
  await play(letters)
  await play(letters)
  expect(read('sent')).toBe('letter\n'.repeat(5))
})

test('look-before-asking warns on a question with no lookup behind it, and not after one', async () => {
  const { play } = project(['look-before-asking'], { 'api.js': 'listen(8080)' })
  expect((await play(['Which port?'])).shown).toContain('before any lookup')
  expect((await play([bash('grep listen api.js'), 'Is 8080 right?'])).shown).not.toContain('before any lookup')
})

test('verify-edit sends a syntax error back', async () => {
  const { requests } = await project(['verify-edit']).play([write('a.py', 'def f(:\n'), write('b.py', 'x = 1\n')])
  expect(requests.slice(1).map((request) => request.includes('SyntaxError'))).toEqual([true, false])
})

test('no-empty-promise blocks six times a prompt, and passes a question', async () => {
  const promises = Array.from({ length: 7 }, () => "I'll keep going and report back.")
  const { requests } = await project(['no-empty-promise']).play([...promises, promises[0], 'Shall I go on?'], {
    prompts: ['First.', 'Second.'],
  })
  const blocked = requests.map((request) => Number(request.includes('nothing runs after this turn')))
  expect(blocked.join('')).toBe('011111101')
})

test('finish-the-job wants a passing run behind a claim', async () => {
  const { dir, play } = project(['finish-the-job'])
  editGate(dir, 'finish-the-job', "'make test'", "'cat'")
  const claim = 'All tests pass.'
  const { requests } = await play([write('a.js', '1'), claim, bash('cat b.js'), claim, bash('cat a.js'), claim])
  expect(requests).toHaveLength(6)
  expect(requests[2]).toContain('has not run them')
  expect(requests[4]).toContain('last test run failed')
})

test('conventions gives file, rule and fix, and gives up after three', async () => {
  const { requests } = await project(['conventions']).play([write('src/cart.js', 'const price = 9.99\n')])
  expect(requests.map((request) => Number(request.includes('src/cart.js:1: float-money: Hold money'))).join('')).toBe(
    '00111',
  )
})

test('memory-load and memory-check put notes before the model', async () => {
  const { play } = project(['memory-load', 'memory-check'], {
    '.claude/memory/style.md': '---\nalways: true\n---\nWrite British English.',
    '.claude/memory/hosting.md': '---\nsupersedes: Heroku\n---\nEverything runs on Fly.',
  })
  const { requests } = await play([], { prompts: ['Rename the logo.', 'Deploy to Heroku.'] })
  expect(requests[0]).toContain('Write British English.')
  expect(requests.map((request) => request.includes('runs on Fly'))).toEqual([false, true])
})

test('inbox-lock holds a subagent until the mail is gone', async () => {
  const { play } = project(['inbox-lock'], { 'team/inbox/planner/a.md': 'Mail.' })
  const { requests, told } = await play([subagent, bash('rm team/inbox/planner/a.md'), subagent], {
    threads: { 'REVIEW-IT': ['Reviewed.'] },
  })
  expect(requests[1]).toContain('Your inbox has mail')
  expect(told.filter(({ thread }) => thread === 'REVIEW-IT')).toHaveLength(1)
})

test('activity-log fills the next inbox, and relay starts that persona', async () => {
  const { dir, play, read } = project(['activity-log', 'relay'])
  editGate(
    dir,
    'relay',
    /command: \[.*\]/,
    `command: ['sh', '-c', 'echo "$GATEWATCH_PERSONA $RELAY_HOP {inbox}" > started']`,
  )
  // The second prompt keeps the session, and with it the started process, alive.
  await play([write('plan.md', 'Build it.'), 'Planned.', bash('until [ -s started ]; do sleep 0.05; done')], {
    prompts: ['Plan.', 'Wait.'],
  })
  expect(JSON.parse(read('team/activity.jsonl').split('\n')[0])).toMatchObject({ persona: 'planner', file: 'plan.md' })
  expect(read('team/inbox/builder/from-planner.md')).toBe('- planner changed plan.md\n')
  expect(read('started')).toBe('builder 1 team/inbox/builder\n')
  expect(read('team/relay.log').match(/hop/g)).toHaveLength(1)
})

test('display-rewrite changes what is shown', async () => {
  const { shown } = await project(['display-rewrite']).play(['Done — at last…'])
  expect(shown).toContain('Done -- at last...')
})
