import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { spooledRuns } from '@/hooks-client/shipper/sift'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listGates } from '@/server/read/gates/list-gates'
import { runClaude } from '../support/claude/run-claude'
import { DRAWING_MOD, GUARD_MOD, installMods } from '../support/mods'
import { aRepo, hooksOn, SETTINGS } from '../support/project'
import { lastMonth } from '../support/runs'
import { scratchHome, writeFiles } from '../support/scratch'
import { importRig } from '../support/transcripts'

const SECOND_MOD = `let stops = 0
on('prompt.submit', async ($, e, next) => (e.text === 'Bad.' ? { drop: 'Not that prompt.' } : next(e)))
on('classic.PreToolUse', async ($, e, next) => (e.command === 'echo early' ? { deny: 'Too early.' } : next(e)))
on('tool.check', async ($, e, next) => (e.input.command === 'echo check' ? { decision: 'deny', reason: 'Checked.' } : next(e)))
on('agent.spawn', async () => ({ deny: 'No helpers.' }))
on('classic.Stop', async ($, e, next) => (stops++ ? next(e) : { block: 'Go on.' }))`

const CALLS = ['pass', 'deny', 'deny again', 'crash', 'rewrite', 'early', 'check', 'refuse']
const SCRIPT = {
  prompts: ['Bad.', 'Go.'],
  allowedTools: ['Bash', 'Agent'],
  turns: [
    ...CALLS.map((word) => ({ tool: 'Bash', input: { command: `echo ${word}` } })),
    { tool: 'Agent', input: { description: 'Help', prompt: 'Help.', subagent_type: 'general-purpose' } },
  ],
}

async function session(tamper?: (state: string) => void) {
  const { home, gatewatch } = scratchHome()
  writeFiles(home, { [SETTINGS]: installMods(home, { guard: GUARD_MOD, second: SECOND_MOD, clock: DRAWING_MOD }) })
  const repo = aRepo({
    [SETTINGS]: hooksOn('PreToolUse', './hook.sh', 'Bash'),
    'hook.sh': '#!/bin/sh\n! grep -q "echo refuse" || { echo No. >&2; exit 2; }\n',
  })
  if (tamper) {
    expect((await gatewatch(['install', '--yes'])).code).toBe(0)
    // The spool is read here, so no shipper may take from it.
    writeFileSync(
      join(home, '.gatewatch/shipper.mjs'),
      `import('node:fs').then((fs) => fs.writeFileSync('${home}/woken', ''))`,
    )
    tamper(join(home, '.gatewatch'))
  }
  const { messages, transcripts, exitCode } = await runClaude(repo, SCRIPT, home)
  const results = messages.filter(({ type }) => type === 'result').map(({ result }) => result)
  const told = messages
    .filter(({ type }) => type === 'user')
    .flatMap(({ message }) => [message.content].flat().map((block) => block.content ?? block.text ?? block))
  return { home, transcripts, outcome: { exitCode, results, told } }
}

async function dashboard({ home, transcripts }: Awaited<ReturnType<typeof session>>) {
  const { db, send } = await importRig()
  Object.assign(process.env, { HOME: home, CLAUDE_CONFIG_DIR: join(home, '.claude') })
  await send(transcripts)
  await ingestRuns(db, [...spooledRuns(Date.now())])
  const counted = (verdicts: object) => Object.fromEntries(Object.entries(verdicts).filter(([, runs]) => runs > 0))
  return Object.fromEntries(
    (await listGates(db, lastMonth()))
      .filter(({ name, event }) => name !== 'unattributed' || event === 'PreToolUse')
      .map((gate) => [gate.name, counted(gate.verdicts)]),
  )
}

let unobserved: ReturnType<typeof session> | undefined
const plain = () => (unobserved ??= session())

test('the observer records each decision under its own mod, once, and the agent is told the same', async () => {
  const observed = await session(() => {})
  expect(observed.outcome).toEqual((await plain()).outcome)
  expect(JSON.stringify(observed.outcome.told)).toMatch(/Not that one.*rewritten.*Too early.*Checked.*No helpers/)
  expect(existsSync(join(observed.home, 'woken'))).toBe(true)
  expect(await dashboard(observed)).toEqual({
    'guard:tool.call': { pass: 4, block: 2, error: 1, rewrite: 1 },
    'second:prompt.submit': { pass: 1, block: 1 },
    'second:classic.PreToolUse': { pass: 6, block: 1 },
    'second:agent.spawn': { block: 1 },
    'second:classic.Stop': { pass: 1, block: 1 },
    hook: { pass: 3, block: 1 },
    unattributed: { block: 1 },
  })
})

test('without the observer, a mod’s refusals are blocks that no hook passed', async () => {
  const { hook, unattributed } = await dashboard(await plain())
  expect(hook).toEqual({ pass: 3, block: 1 })
  expect(unattributed.block).toBeGreaterThanOrEqual(4)
})

const edit = (state: string, change: (code: string) => string) => {
  const file = join(state, 'mods/observer/hooks/register.js')
  const code = readFileSync(file, 'utf8')
  expect(change(code)).not.toBe(code)
  writeFileSync(file, change(code))
}
const failAt = (place: string) => (state: string) =>
  edit(state, (code) => code.replace(place, `${place} throw new Error('x');`))

test.each<[string, (state: string) => void]>([
  ['fails before it hands an event on', failAt('const startedAt = Date.now();')],
  ['fails after that', failAt('} finally {')],
  ['cannot be loaded', (state) => edit(state, (code) => code.slice(0, 200))],
  [
    'cannot write to the spool',
    (state) => {
      rmSync(join(state, 'spool/raw'), { recursive: true })
      writeFileSync(join(state, 'spool/raw'), '')
    },
  ],
  ['is gone with its folder', (state) => rmSync(state, { recursive: true })],
])('no outcome changes when the observer %s', async (what, tamper) => {
  const { outcome, home } = await session(tamper)
  expect(outcome).toEqual((await plain()).outcome)
  expect(readdirSync(home).includes('.gatewatch')).toBe(!what.includes('gone'))
})
