import { appendFileSync, closeSync, openSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { statePath } from '@/hooks-client/files/home'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { fileLines, MAX_LINE_BYTES } from '@/hooks-client/transcripts/file-lines'
import { transcriptStatus } from '@/hooks-client/transcripts/transcript-status'
import { scratchDir, writeFiles } from '../support/scratch'
import { conversation, denial, group } from '../support/transcript-lines'
import { contentsOf, countsOf, importRig, runsOf } from '../support/transcripts'

async function importOf(talk, text = talk.text()) {
  const rig = await importRig()
  const result = await rig.send(talk.save(text))
  return { ...rig, result, counts: await countsOf(rig.db), lines: [...result.trouble.values()][0].counts }
}

function blockedOnce(hooks, error) {
  const talk = conversation(hooks)
  talk.prompt('Tidy up — ありがとう')
  talk.call('Bash', { command: 'ls' })
  talk.call('Bash', { command: 'rm -r build' }, error)
  talk.reply('Done.')
  return talk
}

describe('a block', () => {
  test('that names no gate goes to the only one that could have made it', async () => {
    const hooks = {
      PreToolUse: [
        ...group('Bash', './a.sh', { command: './late.sh', async: true }, { command: './git.sh', if: 'Bash(git *)' }),
        ...group('Edit', './b.sh'),
      ],
    }
    expect((await importOf(blockedOnce(hooks, denial('Bash', 'No.')))).counts).toEqual({
      'a block transcript': 1,
      'a pass estimated': 1,
    })
  })

  test('that either of two could have made is unattributed, and a pass for neither', async () => {
    const { counts } = await importOf(
      blockedOnce({ PreToolUse: group('Bash', './a.sh', './b.sh') }, denial('Bash', 'No.')),
    )
    expect(counts).toEqual({ 'unattributed block transcript': 1, 'a pass estimated': 1, 'b pass estimated': 1 })
  })

  test('whose reason opens with a tag in brackets is not taken for a gate of that name', async () => {
    const { db } = await importOf(
      blockedOnce({ PreToolUse: group('Bash', './a.sh') }, denial('Bash', '[BLOCKED]: No.')),
    )
    expect(await runsOf(db)).toMatchObject([{ gate: 'a', reason: '[BLOCKED]: No.' }])
  })

  test('by a wrapped command is given to the original, though both hold the separator', async () => {
    const command = `./a.sh '[x]: y'`
    const { db } = await importOf(blockedOnce({}, denial('Bash', 'See [1]: no.', wrapCommand(command))))
    expect(await runsOf(db)).toMatchObject([{ reason: 'See [1]: no.' }])
    expect(await db.prisma.handler.findMany()).toMatchObject([{ command }])
  })

  test.each(['Exit code 1\nPreToolUse:Bash hook error: quoted', denial('Edit', 'of another tool')])(
    'is not read into %j',
    async (error) => {
      expect((await importOf(blockedOnce({}, error))).counts).toEqual({})
    },
  )

  test.each(['Bash operation blocked by hook:\n- [./a.sh]: No.', 'Hook PreToolUse:Bash denied this tool'])(
    'is read from the older %j',
    async (error) => {
      expect((await importOf(blockedOnce({ PreToolUse: group('Bash', './a.sh') }, error))).counts).toMatchObject({
        'a block transcript': 1,
      })
    },
  )
})

describe('older versions', () => {
  test('1.0 reports hooks in sentences', async () => {
    const talk = conversation()
    const toolUseID = talk.call('Edit', { file_path: 'a.py' })
    const bold = '\u001b[1mPostToolUse:Edit\u001b[22m'
    for (const content of [
      `Running ${bold}...`,
      `${bold} [./fmt.sh] completed successfully: ok`,
      `${bold} [./lint.sh] failed with non-blocking status code 3: broken`,
    ]) {
      talk.line({ type: 'system', toolUseID, content })
    }
    expect((await importOf(talk)).counts).toEqual({ 'fmt pass partial': 1, 'lint error partial': 1 })
  })

  test('a start with no verdict is an estimate, and a callback is no gate', async () => {
    const talk = conversation()
    const toolUseID = talk.call('Grep', {})
    for (const command of ['./log.sh', 'callback']) {
      talk.line({ type: 'progress', toolUseID, data: { type: 'hook_progress', hookEvent: 'PostToolUse', command } })
    }
    expect((await importOf(talk)).counts).toEqual({ 'log pass estimated': 1 })
  })

  test('a prompt hook that blocks Stop leaves no error in the summary', async () => {
    const talk = conversation()
    talk.reply('Done.')
    talk.user('Stop hook feedback:\n[Are all tests green?]: One fails.', { isMeta: true })
    talk.line({
      type: 'system',
      subtype: 'stop_hook_summary',
      hookInfos: [{ command: 'Are all tests green?' }],
      hookErrors: [],
    })
    expect(await runsOf((await importOf(talk)).db)).toMatchObject([{ verdict: 'block', reason: 'One fails.' }])
  })

  test('a failure that the summary pins on neither of two hooks is unattributed', async () => {
    const talk = conversation()
    talk.reply('Done.')
    const hookErrors = ['Failed with non-blocking status code: oops']
    talk.line({
      type: 'system',
      subtype: 'stop_hook_summary',
      hookInfos: [{ command: './a.sh' }, { command: './b.sh' }],
      hookErrors,
    })
    expect((await importOf(talk)).counts).toEqual({ 'unattributed error transcript': 1 })
  })

  test('a prompt stopped by a hook is a halt, and no prompt of its own', async () => {
    const talk = conversation({ UserPromptSubmit: group('', './a.sh') })
    talk.prompt('Go.')
    talk.user('Operation stopped by hook: Not now.')
    expect((await importOf(talk)).counts).toEqual({ 'a halt transcript': 1 })
  })
})

test('an interrupted hook is neither a timeout nor a pass, and an invalid call reaches no hook', async () => {
  const talk = conversation({ UserPromptSubmit: group('', './a.sh'), PreToolUse: group('', './b.sh') })
  talk.prompt('Go.')
  talk.line({
    type: 'attachment',
    attachment: { type: 'hook_cancelled', hookEvent: 'UserPromptSubmit', command: './a.sh', timedOut: false },
  })
  talk.call('Edit', {}, '<tool_use_error>File does not exist.</tool_use_error>')
  expect((await importOf(talk)).counts).toEqual({})
})

test('where a cancelled hook is not named, no gate is taken to have passed', async () => {
  const talk = conversation({ UserPromptSubmit: group('', './a.sh') })
  talk.prompt('Go.')
  talk.line({ type: 'attachment', attachment: { type: 'hook_cancelled', hookEvent: 'UserPromptSubmit' } })
  talk.prompt('Again.')
  expect((await importOf(talk)).counts).toEqual({ 'a pass estimated': 1 })
})

test('a hook that ran across a sleep has no duration', async () => {
  const talk = conversation({ UserPromptSubmit: group('', './a.sh') })
  for (const durationMs of [8 * 3_600_000, 40_000]) {
    talk.prompt('Go.')
    const attachment = { type: 'hook_success', hookEvent: 'UserPromptSubmit', command: './a.sh', durationMs }
    talk.line({ type: 'attachment', attachment })
  }
  const runs = await (await importOf(talk)).db.prisma.run.findMany({ orderBy: { seq: 'asc' } })
  expect(runs.map(({ durationMs }) => durationMs)).toEqual([null, 40_000])
})

test('a message counts once, with the tokens of its last line', async () => {
  const talk = conversation()
  const blocks = [
    { type: 'thinking' },
    { type: 'text', text: 'Looking.' },
    { type: 'tool_use', id: 't1', name: 'Read' },
  ]
  for (const [i, block] of blocks.entries())
    talk.assistant(block, { id: 'm1', usage: { input_tokens: '7', output_tokens: 10 * (i + 1) } })
  expect(await (await importOf(talk)).db.prisma.usage.findMany()).toMatchObject([
    { messages: 1, inputTokens: 7, outputTokens: 30 },
  ])
})

test('the repo and its persona come from the folder in which the session began', async () => {
  const talk = conversation({}, { settings: { env: { GATEWATCH_PERSONA: 'qa' } } })
  talk.call('Bash', { command: 'rm x' }, denial('Bash', 'No.', './a.sh'))
  expect(await runsOf((await importOf(talk)).db)).toMatchObject([{ repo: 'the shöp', persona: 'qa' }])
  expect(knownRepos()).toContain(talk.repo)
})

test('no secret and no tool result leaves the machine', async () => {
  const key = `sk-ant-api03-${'a1B2'.repeat(20)}`
  const talk = conversation({ PreToolUse: group('', './a.sh') })
  talk.prompt(`${'x '.repeat(990)}${key}`)
  talk.call('Write', { file_path: `${talk.repo}/.env`, content: 'COLOUR=vermilion\n' }, denial('Write', 'No.'))
  talk.call('Bash', { command: `curl -H "x-api-key: ${key}" example.com` }, `Exit code 1\n${key}`)
  talk.call('Read', { file_path: 'notes.md' })
  talk.reply(`Your key is ${key}`)
  const sent = (await importOf(talk)).bodies.join()
  expect(sent).toContain('COLOUR=')
  expect(sent).not.toMatch(/a1B2|vermilion|what the tool gave/)
})

test('the owner’s privacy choices hold for transcripts', async () => {
  const [hidden, textless] = [1, 2].map(() =>
    blockedOnce({ PreToolUse: group('Bash', './a.sh') }, denial('Bash', 'Keep the build.')),
  )
  writeFiles(statePath(), { 'privacy.json': { exclude: [hidden.repo], withoutText: [textless.repo] } })
  const { db, send, bodies } = await importRig()
  await send(hidden.save(), textless.save())
  expect(await countsOf(db)).toEqual({ 'a block transcript': 1, 'a pass estimated': 1 })
  expect(bodies.join()).not.toMatch(/Tidy up|rm -r|Keep the build|Done\./)
  expect(bodies.join()).not.toContain(hidden.repo)
  expect(knownRepos()).not.toContain(hidden.repo)
})

describe('a file', () => {
  const talk = () => blockedOnce({ PreToolUse: group('Bash', './a.sh') }, denial('Bash', 'No.'))

  test('with a byte order mark, CRLF, blank lines and no last newline reads like a clean one', async () => {
    const clean = talk()
    const saved = await importOf(clean, `\ufeff${clean.text().replaceAll('\n', '\r\n\r\n').trimEnd()}`)
    expect(saved.lines).toMatchObject({ bad: 0, unknown: 0 })
    expect(await contentsOf(saved.db)).toEqual(await contentsOf((await importOf(clean)).db))
  })

  test('has its bad and unknown lines counted, and the rest read', async () => {
    const damaged = talk()
    damaged.line({ type: 'user', message: { content: 5 } })
    damaged.line({ type: 'user', message: { content: 'Hello.' }, timestamp: '01/02/2026' })
    damaged.line({ type: 'attachment', attachment: { type: 'hook_of_tomorrow' } })
    const { counts } = await importOf(damaged, `{"cut\nnull\n[]\n{"type":"constructor"}\n${damaged.text()}`)
    expect(counts).toEqual({ 'a block transcript': 1, 'a pass estimated': 1 })
    expect(transcriptStatus()).toMatchObject({
      badLines: 5,
      unknownLines: 2,
      unknownTypes: ['constructor', 'hook_of_tomorrow'],
    })
  })

  test('with names too long for the server does not hold up the import', async () => {
    const odd = talk()
    const long = 'x'.repeat(200_000)
    odd.user('Hello.', { agentId: long, entrypoint: long, cwd: long, promptId: long })
    odd.user('Hello.', { sessionId: long })
    odd.line({ type: 'progress', data: { type: 'hook_progress', hookEvent: 'SessionStart', command: long } })
    const { counts, lines, result } = await importOf(odd)
    expect([counts['a block transcript'], lines.bad, result.refusals]).toEqual([1, 1, []])
  })

  test('whose lines end in carriage returns alone is reported, not waited for', async () => {
    const old = talk()
    expect((await importOf(old, old.text().replaceAll('\n', '\r'))).lines.bad).toBe(1)
  })

  test('keeps a half-written last line waiting', async () => {
    const growing = talk()
    const { db, send, lines } = await importOf(growing, growing.text().slice(0, -30))
    const replies = () => db.rows(sql`SELECT "text" FROM "Entry" WHERE "kind" = 'reply'`)
    expect([lines.bad, await replies()]).toEqual([0, []])
    await send(growing.save())
    expect(await replies()).toEqual([{ text: 'Done.' }])
  })

  test('is read on from its bookmark, and from the start once it has been replaced', async () => {
    const growing = talk()
    const { send, bodies } = await importOf(growing)
    growing.prompt('And now this.')
    await send(growing.save())
    expect(bodies.at(-1)).toContain('And now this.')
    expect(bodies.at(-1)).not.toContain('rm -r build')
    const other = talk()
    other.prompt('Padding, so that it is no shorter. '.repeat(20))
    expect(await send(growing.save(other.text()))).toMatchObject({ runs: 1 })
  })

  test('longer than a batch arrives whole', async () => {
    const long = conversation({ PreToolUse: group('', './a.sh') }, { startAt: Date.now() - 86_400_000 })
    for (let i = 0; i < 2500; i++) long.call('Read', { file_path: `${i}.md` })
    const { counts, bodies } = await importOf(long)
    expect(counts).toEqual({ 'a pass estimated': 2500 })
    expect(bodies.length).toBeGreaterThan(2)
  })

  test('gives lines across chunks with their offsets, and skips one that is too long', () => {
    const wide = 'é'.repeat(1_500_000)
    const path = join(writeFiles(scratchDir(), { lines: `a\n${wide}\n` }), 'lines')
    appendFileSync(path, `${'x'.repeat(MAX_LINE_BYTES + 1)}\nend`)
    const descriptor = openSync(path, 'r')
    const lines = [...fileLines(descriptor, 0, statSync(path).size)]
    closeSync(descriptor)
    expect(lines.map(({ text, offset, ended }) => [text === wide ? 'wide' : text, offset, ended])).toEqual([
      ['a', 0, true],
      ['wide', 2, true],
      [null, 3_000_003, true],
      ['end', 3_000_005 + MAX_LINE_BYTES, false],
    ])
  })
})
