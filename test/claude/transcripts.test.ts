import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { runClaude } from '../support/claude/run-claude'
import { aRepo, SETTINGS } from '../support/project'
import { scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { group } from '../support/transcript-lines'

const DENY = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'Locked.' },
})

/** Each gate logs its own name, and acts when its input holds a word. */
const GATES = {
  'no-force': ['--force', 'echo "No force." >&2; exit 2'],
  'config-lock': ['locked.txt', `echo '${DENY}'`],
  'tests-ran': ['Untested', 'echo "Run the tests." >&2; exit 2'],
  'cite-files': ['Looks fine', 'echo "Cite a file." >&2; exit 2'],
  greeting: ['startup', 'echo "Be brief."'],
}

function gatedRepo() {
  const hook = (name: string) => `"$CLAUDE_PROJECT_DIR"/hooks/${name}.sh`
  const scripts = Object.entries(GATES).map(([name, [word, act]]) => [
    `hooks/${name}.sh`,
    `#!/bin/sh\necho ${name} >> "$CLAUDE_PROJECT_DIR/log"\ngrep -q -e '${word}' || exit 0\n${act}\n`,
  ])
  const hooks = {
    SessionStart: group('', hook('greeting')),
    PreToolUse: [...group('Bash', hook('no-force')), ...group('Write', hook('config-lock'))],
    Stop: group('', hook('tests-ran')),
    SubagentStop: group('', hook('cite-files')),
  }
  return aRepo({ [SETTINGS]: { hooks }, ...Object.fromEntries(scripts) })
}

async function workIn(repo: string, home: string) {
  const bash = (command: string) => ({ tool: 'Bash', input: { command } })
  const delegate = {
    description: 'Review',
    prompt: 'REVIEW',
    subagent_type: 'general-purpose',
    run_in_background: false,
  }
  const turns = [
    bash('echo push --force'),
    bash('echo push'),
    { tool: 'Write', input: { file_path: join(repo, 'locked.txt'), content: 'x' } },
    bash('echo x > locked.txt'),
    { tool: 'Agent', input: delegate },
    'Untested.',
    'Untested still.',
    'Tested.',
  ]
  const threads = { REVIEW: [bash('echo review --force'), 'Looks fine.', 'See a.ts.'] }
  const script = {
    prompts: ['Ship it.'],
    allowedTools: ['Bash', 'Write', 'Agent'],
    permissionMode: 'acceptEdits',
    turns,
    threads,
  }
  const { exitCode, sessionId } = await runClaude(repo, script, home)
  expect(exitCode).toBe(0)
  return sessionId
}

function loggedRuns(repo: string) {
  const names = readFileSync(join(repo, 'log'), 'utf8').trim().split('\n')
  return Object.fromEntries(Object.keys(GATES).map((gate) => [gate, names.filter((name) => name === gate).length]))
}

async function countedRuns({ api }) {
  return Object.fromEntries((await api('/api/v1/gates')).gates.map(({ name, runs }) => [name, runs]))
}

const BLOCKS = [
  'no-force: No force.',
  'config-lock: Locked.',
  'no-force: No force.',
  'cite-files: Cite a file.',
  'tests-ran: Run the tests.',
  'tests-ran: Run the tests.',
]

async function blocksOf({ api }) {
  return (await api('/api/v1/runs?verdict=block')).runs.map(({ gate, reason }) => `${gate}: ${reason}`).reverse()
}

test('an unwrapped session’s blocks show from its transcript alone', async () => {
  const [home, repo] = [scratchHome(), gatedRepo()]
  const session = await workIn(repo, home.home)
  const server = await startServer({ home })
  await expect.poll(() => countedRuns(server)).toEqual(loggedRuns(repo))
  expect(await blocksOf(server)).toEqual(BLOCKS)

  const page = await openPage(server.link)
  await page.goto(`${server.url}/sessions/${session}`)
  expect(await page.getByRole('region', { name: 'Timeline' }).innerText()).toMatch(
    /Ship it\..*No force\..*Locked\..*Worked round it\..*Subagent.*Cite a file\..*Stop chain\s+blocked 2 times by tests-ran/s,
  )
})

test('a wrapped session, its resumption and its fork count nothing twice', async () => {
  const [home, repo] = [scratchHome(), gatedRepo()]
  expect((await home.gatewatch(['install', repo, '--yes'])).code).toBe(0)
  const session = await workIn(repo, home.home)
  for (const fork of [[], ['--fork-session']]) {
    await runClaude(repo, { prompts: ['Go on.'], args: ['--resume', session, ...fork] }, home.home)
  }
  const server = await startServer({ home })
  const observed = async () =>
    (await server.api('/api/v1/runs?limit=1000')).runs.filter(({ source }) => source === 'observed').length
  await expect.poll(observed).toBe(Object.values(loggedRuns(repo)).reduce((sum, runs) => sum + runs))
  expect((await home.gatewatch(['import'])).code).toBe(0)

  expect(await countedRuns(server)).toEqual(loggedRuns(repo))
  expect(await blocksOf(server)).toEqual(BLOCKS)
  const page = await openPage(server.link)
  await page.goto(`${server.url}/sessions/${session}`)
  expect(await page.getByRole('main').innerText()).toMatch(/2 prompts and 6 tool calls\./)
  expect(await page.getByRole('main').innerText()).not.toContain('≈')
})
