import { spawnSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { judge } from '@/core/agents/claude-code/verdict'
import edgeCases from '../fixtures/verdicts/edge-cases.json'
import recorded from '../fixtures/verdicts/pretooluse-verdicts.json'
import { scratchDir } from '../support/scratch'

// Both fixtures record what Claude Code 2.1.358 did with a hook's result.

const EXPECTED = {
  pass: 'silent text0 stderr0 emptyobj newline suppress emptyx1 status httpok',
  allow: 'allow legacyapprove',
  warn: 'ctx sysmsg ctxx1 asyncctx',
  ask: 'ask defer',
  rewrite: 'updated',
  halt: 'contfalse',
  block: `x2 x2silent x2stdout deny legacyblock denyx1 denyx2 allowx2 denyx127 malformedx2 wsbefore extra execform
    status2 statusdeny unknownf httpdeny prompthook`,
  error: 'x1silent x3 noexec missing bashmissing sigkill sigterm sigkillchild execmissing http500 httpdown',
  timeout: 'timeout',
  'block crash-block': 'shmissing pymissing syntax onfail1 onfailto onfailmissing',
  'error lost-block': 'x1 decisiondeny noeventname wrongevent malformed twojson async2',
  'pass lost-block': 'toplevelpd truncated textbefore textafter jsonstderr',
  'timeout lost-block': 'timeoutjson',
}

describe('the 68 recorded PreToolUse results', () => {
  test('are all there', () => expect(recorded).toHaveLength(68))

  test.each(recorded)('$case', ({ case: name, handler, script, reported, toolRan, toolError }) => {
    // A prompt hook reports nothing: its result is the judging model's answer.
    const result = reported ?? { exit_code: 0, stdout: '{"ok":false,"reason":"JUDGED"}', stderr: '' }
    const { verdict, fault, reason } = judge({
      event: 'PreToolUse',
      exitCode: result.exit_code ?? null,
      // The CLI drops from its report an output that names the wrong event.
      stdout: name === 'wrongevent' ? script.split("'")[1] : result.stdout,
      stderr: result.stderr,
      timedOut: result.outcome === 'cancelled',
      handler,
    })
    expect(verdict !== 'block' && verdict !== 'ask').toBe(toolRan)
    expect([verdict, fault].join(' ').trim()).toBe(
      Object.entries(EXPECTED).find(([, names]) => names.split(/\s+/).includes(name))?.[0],
    )
    if (toolError && name !== 'onfailto') expect(toolError).toContain(reason ?? 'No stderr output')
  })
})

// They were recorded with dash as /bin/sh. Bash, as on macOS, gives other statuses for a missing script or a syntax error.
describe.runIf(spawnSync('dash', ['-c', ':']).status === 0)('edge cases on five events', () => {
  test.each(edgeCases)('$event $case', ({ event, script, handler, toolRan, modelCalls, blockFed, deniedByHook }) => {
    const { status, stdout, stderr } = spawnSync('dash', ['-c', `sh() { dash "$@"; }\n${script}`], {
      cwd: scratchDir(),
      encoding: 'utf8',
    })
    const { verdict } = judge({ event, exitCode: status, stdout, stderr, handler })
    const refused = {
      PreToolUse: !toolRan,
      PermissionRequest: deniedByHook,
      PostToolUse: blockFed || modelCalls === 1,
      UserPromptSubmit: modelCalls === 0,
      Stop: modelCalls === 2,
    }
    expect(verdict === 'block').toBe(refused[event])
    if (event === 'PermissionRequest') expect(verdict === 'allow').toBe(toolRan)
  })
})
