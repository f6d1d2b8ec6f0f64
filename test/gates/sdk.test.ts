import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { canBlock, HOOK_EVENTS } from '@/core/agents/claude-code/events'
import { judge } from '@/core/agents/claude-code/verdict'
import { allow, ask, block, context, pass, rewrite, warn } from '@/gate-kit/sdk'
import { answerFor } from '@/gate-kit/sdk/answer'
import { emptyRepo, runScript, stopWith, toolCall } from '../support/gate-project'
import { PROJECT_ROOT, writeFiles } from '../support/scratch'

/** A project that has the package installed. */
function projectWith(files) {
  const dir = emptyRepo(files)
  mkdirSync(join(dir, 'node_modules'))
  symlinkSync(PROJECT_ROOT, join(dir, 'node_modules/gatewatch'))
  return dir
}

function sdkGate(body) {
  const dir = projectWith({ 'mine.mjs': `import { gate, block, bypass, measure, rule } from 'gatewatch/sdk'\n${body}` })
  return Object.assign((input, env) => runScript(dir, 'mine.mjs', input, env), { dir })
}

const bash = (command) => toolCall('Bash', { command })

describe('a decision is honoured', () => {
  const judged = (event, decision) => {
    const { json, stderr = '', exitCode } = answerFor(event, decision)
    return judge({ event, exitCode, stdout: json ? JSON.stringify(json) : '', stderr })
  }

  // WorktreeCreate needs a path, which is no decision.
  test.each(HOOK_EVENTS.filter((event) => event !== 'WorktreeCreate'))('on %s', (event) => {
    // On Stop, Claude Code takes a bare exit 2 with these words for a missing script.
    const reason = 'No such file: a.txt'
    const strongest = canBlock(event) ? 'block' : 'warn'
    expect(judged(event, pass())).toMatchObject({ verdict: 'pass', fault: null })
    expect(judged(event, warn(reason))).toMatchObject({ verdict: 'warn', fault: null, reason })
    expect(judged(event, block(reason))).toMatchObject({ verdict: strongest, fault: null, reason })
    const asks = event === 'PreToolUse' || event === 'PreModelSwitch'
    expect(judged(event, ask(reason))).toMatchObject({ verdict: asks ? 'ask' : strongest, fault: null, reason })
  })

  test.each([
    ['SessionStart', context('x'), 'context'],
    ['Stop', context('x'), 'warn'],
    ['PermissionRequest', allow(), 'allow'],
    ['PreToolUse', allow(), 'allow'],
    ['PreToolUse', rewrite({ command: 'ls' }), 'rewrite'],
    ['MessageDisplay', rewrite('x'), 'rewrite'],
  ])('on %s, %j is %s', (event, decision, verdict) => expect(judged(event, decision).verdict).toBe(verdict))

  test('whatever the gate prints or leaves running, and however long the reason', () => {
    const run = sdkGate(`gate('PreToolUse', () => {
      console.log('debugging'); setInterval(() => {}, 1000); return block('x'.repeat(1e6)) })`)(bash('ls'))
    expect(run).toMatchObject({ verdict: 'block', fault: null })
    expect(JSON.parse(run.stdout).reason).toHaveLength(1e6)
  })

  test('a block without a reason still blocks, and says so', () => {
    const run = sdkGate(`gate('PreToolUse', () => block())`)(bash('ls'))
    expect(run).toMatchObject({ verdict: 'block', reason: expect.stringContaining('without a reason') })
  })
})

test.each([
  ['{}', 'error'],
  [`{ onError: 'block' }`, 'block'],
  [`{ onError: 'pass' }`, 'pass'],
])('a crash with the options %s is %s', (options, verdict) => {
  const run = sdkGate(`gate('PreToolUse', () => { throw new Error('Access denied') }, ${options})`)
  expect(run(bash('ls'))).toMatchObject({ verdict, fault: null })
})

test('a gate on the wrong event fails and says why', () => {
  const run = sdkGate(`gate('Stop', () => block('No.'))`)(bash('ls'))
  expect(run).toMatchObject({ verdict: 'error', reason: expect.stringContaining('This gate is for Stop') })
})

test('notes are recorded, and a notes file that cannot be written changes nothing', () => {
  const run = sdkGate(
    `gate('PreToolUse', () => { rule('a'); measure('length', 3, 5); return bypass('The owner agreed.') })`,
  )
  expect(run(bash('ls')).notes).toEqual([
    { rule: 'a' },
    { measure: 'length', value: 3, limit: 5 },
    { bypass: 'The owner agreed.' },
  ])
  expect(run(bash('ls'), { GATEWATCH_NOTES: '/no/such/file' }).verdict).toBe('pass')
})

describe('the block cap', () => {
  const capped = () => sdkGate(`gate('Stop', () => block('No.'), { maxBlocksPerPrompt: 2 })`)

  test('gives up, says so, and starts again with the next prompt', () => {
    const run = capped()
    const runs = ['p1', 'p1', 'p1', 'p2'].map((prompt_id) => run(stopWith('', { prompt_id })))
    expect(runs.map(({ verdict }) => verdict)).toEqual(['block', 'block', 'warn', 'block'])
    expect(runs[2].notes).toEqual([{ gaveUp: true }])
    expect(spawnSync('git', ['status', '--porcelain', '.claude'], { cwd: run.dir, encoding: 'utf8' }).stdout).toBe('')
  })

  test.each([
    ['without a prompt id', { prompt_id: undefined }, {}, ['block', 'block', 'warn', 'block']],
    ['with nowhere to count', {}, { GATEWATCH_GATE_STATE: '/dev/null/state' }, ['block', 'warn', 'warn', 'block']],
  ])('cannot loop %s', (_name, fields, env, verdicts) => {
    const run = capped()
    const stops = [false, true, true, false].map((stop_hook_active) => stopWith('', { ...fields, stop_hook_active }))
    expect(stops.map((stop) => run(stop, env).verdict)).toEqual(verdicts)
  })
})

describe('the way out', () => {
  const strict = () => sdkGate(`gate(['PreToolUse', 'Stop'], () => block('No.'), { wayOut: true })`)

  test('takes a reason for this gate, and records it', () => {
    const run = strict()
    expect(run(bash('ls # bypass mine: the owner asked'))).toMatchObject({
      verdict: 'pass',
      notes: [{ bypass: 'the owner asked' }],
    })
    const instruction = run(stopWith('Done.')).reason
    const refused = [
      bash('ls # bypass mine:'),
      bash('ls # bypass mine: ok'),
      bash('ls # bypass other: the owner asked'),
      stopWith(instruction),
    ]
    expect(refused.map((input) => run(input).verdict)).toEqual(['block', 'block', 'block', 'block'])
  })

  test('takes a file for one call, where the input has no room for a reason', () => {
    const run = strict()
    const write = toolCall('Write', { file_path: 'a', content: 'bypass mine: this is only content' })
    expect(run(write).reason).toContain('mine.bypass')
    writeFiles(run.dir, { 'mine.bypass': 'The owner asked.\r\n' })
    expect(run(write, { GATEWATCH_REPLAY: '1' }).verdict).toBe('block')
    expect(run(write).notes).toEqual([{ bypass: 'The owner asked.' }])
    expect(existsSync(join(run.dir, 'mine.bypass'))).toBe(false)
    expect(run(write).verdict).toBe('block')
  })
})

test('the published types know each event and what it honours', () => {
  const dir = projectWith({
    'mine.mts': `import { ask, block, gate, isTool, pass } from 'gatewatch/sdk'
      gate('PreToolUse', (input) => (isTool(input, 'Bash') && input.tool_input.command.includes('x') ? ask('Why?') : pass()))
      gate('Stop', async (input) => (input.stop_hook_active ? undefined : block('Go on.')))
      // @ts-expect-error
      gate('Stop', () => ask('Why?'))
      // @ts-expect-error
      gate('SessionStart', () => block('No.'))
      // @ts-expect-error
      gate('Stop', (input) => block(input.prompt))
      // @ts-expect-error
      block()`,
  })
  const args = ['--noEmit', '--strict', '--module', 'nodenext', 'mine.mts']
  const { stdout, status } = spawnSync(join(PROJECT_ROOT, 'node_modules/.bin/tsc'), args, {
    cwd: dir,
    encoding: 'utf8',
  })
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})
