import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { agentLabel } from '@/core/vocabulary'
import { runAgent } from '../support/agents/run-agent'
import { openPage } from '../support/browser'
import { aRepo, hooksOn } from '../support/project'
import { scratchDir, scratchHome } from '../support/scratch'
import { startServer } from '../support/server'

const prints = (answer) => `echo '${JSON.stringify(answer)}'`
const DENY = { permissionDecision: 'deny', permissionDecisionReason: 'Not that.' }

/** What the gate does when the model calls `touch ran-NAME`. */
const CASES = {
  pass: 'exit 0',
  'exit-2': 'echo Not that. >&2; exit 2',
  'silent-exit-2': 'exit 2',
  'exit-1': 'echo Blocked: not that. >&2; exit 1',
  'nested-deny': prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...DENY } }),
  'flat-deny': prints(DENY),
  'decision-block': prints({ decision: 'block', reason: 'Not that.' }),
  'decision-deny': prints({ decision: 'deny', reason: 'Not that.' }),
  crash: `node -e 'null.field'`,
  'missing-program': 'no-such-program',
  killed: 'kill -9 $$',
  timeout: 'exec sleep 20',
}
const NAMES = Object.keys(CASES)
const GUARD = `#!/bin/sh
case $(cat) in
${Object.entries(CASES)
  .map(([name, action]) => `  *'touch ran-${name}"'*) ${action} ;;`)
  .join('\n')}
esac
`
const LIMIT_S = 3
/** Only bash can run it, so the wrapper must keep the agent's shell. */
const inBash = (script) => `[[ -n $BASH ]] && exec ${script}`

const SETUPS = [
  {
    agent: 'codex',
    file: '.codex/hooks.json',
    settings: hooksOn(
      'PreToolUse',
      { command: inBash('./guard.sh'), timeout: LIMIT_S, statusMessage: 'Checking…' },
      'Bash',
    ),
    blocks: ['exit-2', 'nested-deny', 'decision-block'],
  },
  {
    agent: 'gemini',
    file: '.gemini/settings.json',
    settings: {
      ...hooksOn(
        'BeforeTool',
        [{ command: inBash('$GEMINI_PROJECT_DIR/guard.sh'), timeout: LIMIT_S * 1000 }, 'echo Off. >&2; exit 2'],
        'run_shell_command',
      ),
      hooksConfig: { disabled: ['echo Off. >&2; exit 2'] },
    },
    blocks: ['exit-2', 'decision-block', 'decision-deny', 'missing-program'],
  },
  {
    agent: 'copilot',
    file: '.github/hooks/gates.json',
    settings: { version: 1, hooks: { preToolUse: [{ bash: inBash('./guard.sh'), timeoutSec: LIMIT_S }] } },
    blocks: ['exit-2', 'silent-exit-2', 'exit-1', 'flat-deny', 'crash', 'missing-program', 'killed'],
  },
  {
    agent: 'copilot',
    file: '.claude/settings.json',
    settings: hooksOn('PreToolUse', { command: inBash('"$CLAUDE_PROJECT_DIR"/guard.sh'), timeout: LIMIT_S }, 'Bash'),
    blocks: ['exit-2', 'silent-exit-2', 'exit-1', 'nested-deny', 'flat-deny', 'crash', 'missing-program', 'killed'],
  },
] as const

/** Has the agent try these cases, and gives those whose command was kept from running. */
async function work(agent, dir, home, names = NAMES, trustsHooks = true) {
  const session = await runAgent(agent, dir, home, { commands: names.map((name) => `touch ran-${name}`), trustsHooks })
  expect(session.exitCode, session.stderr).toBe(0)
  const made = readdirSync(dir).filter((name) => name.startsWith('ran-'))
  for (const name of made) rmSync(join(dir, name))
  const blocked = names.filter((name) => !made.includes(`ran-${name}`))
  return { ...session, blocked, explained: names.filter((_, turn) => session.told[turn]?.includes('Not that.')) }
}

test.each(SETUPS)(
  '$agent runs the same tools with $file wrapped, and the dashboard says what happened',
  async ({ agent, file, settings, blocks }) => {
    const dir = aRepo({ [file]: settings, 'guard.sh': GUARD }, scratchDir('my repo'))
    const original = readFileSync(join(dir, file), 'utf8')
    const home = scratchHome()
    const only = agent === 'codex' ? ['--agent', agent] : []
    const plain = await work(agent, dir, home.home)
    expect(plain.blocked).toEqual(blocks)

    expect((await home.gatewatch(['install', dir, '--yes', ...only])).stdout).toContain('Wrapped 1 hook')
    const wrapped = await work(agent, dir, home.home)
    expect([wrapped.blocked, wrapped.explained]).toEqual([plain.blocked, plain.explained])

    const server = await startServer({ home })
    const listRuns = async () => (await server.api('/api/v1/runs?limit=100')).runs
    await expect.poll(listRuns).toHaveLength(NAMES.length)
    const runs = await listRuns()
    const namesOf = (verdict) =>
      NAMES.filter((name) => runs.some((run) => run.subject === `touch ran-${name}` && run.verdict === verdict))
    expect(runs.map((run) => run.agent)).toEqual(NAMES.map(() => agent))
    expect(namesOf('block')).toEqual(blocks)
    expect(namesOf('timeout')).toEqual(['timeout'])
    expect(namesOf('pass')).toContain('pass')
    expect([...namesOf('error'), ...namesOf('block')]).toContain('crash')

    // The runs and the settings name one gate.
    const page = await openPage(server.link)
    const gates = (await server.api('/api/v1/gates')).gates.filter(({ name }) => name.includes('guard'))
    expect(gates).toMatchObject([{ runs: NAMES.length }])
    await page.goto(`${server.url}/gates/${gates[0].id}?view=setup`)
    await page.getByText(file).first().waitFor()
    await page.goto(`${server.url}/blocks`)
    await page.getByText('touch ran-exit-2').first().waitFor()
    expect((await page.locator('main').innerText()).match(/touch ran-[\w-]+/g)?.sort()).toEqual(
      blocks.map((name) => `touch ran-${name}`).sort(),
    )
    await server.stop()

    await home.gatewatch(['uninstall', dir, '--yes', ...only])
    expect(readFileSync(join(dir, file), 'utf8')).toBe(original)
  },
)

test('Codex skips a wrapped hook until it is trusted again, and that is an error for just as long', async () => {
  const quiet = [
    { hooks: [{ type: 'command', command: 'true', onFailure: 'continue', additionalContextLimit: 9 }], matcher: 'x' },
  ]
  const others = Object.fromEntries(
    ['SessionStart', 'SessionEnd', 'PostToolUse', 'Stop', 'Interrupt'].map((event) => [event, quiet]),
  )
  const dir = aRepo({
    '.codex/hooks.json': { hooks: others },
    '.codex/config.toml': `[[hooks.PreToolUse]]\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = './guard.sh'\n`,
    'guard.sh': GUARD,
  })
  const home = scratchHome()
  const tryIt = (trustsHooks) => work('codex', dir, home.home, ['exit-2'], trustsHooks)
  const untrusted = async () => {
    const { findings } = JSON.parse((await home.gatewatch(['doctor', dir, '--json'])).stdout)
    return findings
      .filter(({ kind, severity }) => kind === 'hook-untrusted' && severity === 'error')
      .flatMap(({ places }) => places)
  }
  expect((await tryIt(true)).blocked).toEqual(['exit-2'])
  expect(await untrusted()).toEqual([])

  await home.gatewatch(['install', dir, '--agent', 'codex', '--yes'])
  expect(await tryIt(false)).toMatchObject({ blocked: [], trust: Array(6).fill('modified') })
  expect(await untrusted()).toHaveLength(6)
  const server = await startServer({ home })
  const kinds = async () =>
    (await server.api('/api/v1/findings')).findings.map(({ kind, severity }) => `${severity} ${kind}`)
  await expect.poll(kinds).toContain('error hook-untrusted')
  await (await openPage(server.link))
    .getByText(`does not run under ${agentLabel('codex')}`)
    .first()
    .waitFor()
  expect(await home.gatewatch(['status'])).toMatchObject({ code: 1, stdout: expect.stringContaining('Codex skips') })

  expect((await tryIt(true)).blocked).toEqual(['exit-2'])
  expect(await untrusted()).toEqual([])
  expect((await home.gatewatch(['status'])).stdout).not.toContain('Codex skips')
  await server.stop()
})
