import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { OBSERVED_EVENTS } from '@/core/agents/claude-code/mods'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { modCommand } from '@/core/mod-command'
import { statePath } from '@/hooks-client/files/home'
import { judgeTrace } from '@/hooks-client/mods/observer/judge-trace'
import { collectBatches } from '@/hooks-client/shipper/collect'
import { siftSpool, spooledRuns } from '@/hooks-client/shipper/sift'
import { listCaptures } from '@/hooks-client/spool/captures'
import { readLosses } from '@/hooks-client/spool/losses'
import { installTap } from '@/hooks-client/tap/install-tap'
import { aRepo, useHome } from '../support/project'

const CALL = { tool: 'Bash', tool_use_id: 'call-1', command: 'ls' }
const RAN = { result: 'a.ts' }
const link = (plugin: string, returned?: object, rest = {}) => ({
  ...{ plugin, tier: plugin === 'engine' ? 'core' : 'user', outcome: 'returned', ms: 2, received: CALL, returned },
  ...rest,
})
const engine = (returned: object = RAN, rest = {}) => link('engine', returned, rest)
const failed = (outcome: string, rest = {}) => link('a', undefined, { outcome, ...rest })

test.each([
  ['a deny is the deepest link’s', [link('a', { deny: 'No.' }), link('b', { deny: 'No.' })], 'a pass, b block'],
  ['a settings hook’s deny is no mod’s', [link('a', { deny: 'No.' }), engine({ deny: 'No.' })], 'a pass'],
  ['a deny passes a crash', [link('b', { deny: 'x' }), failed('skipped'), engine({ deny: 'x' })], 'b pass, a error'],
  ['an overruled deny', [link('a', {}), link('b', { deny: 'No.' })], 'a allow, b block'],
  ['a changed input', [link('a', RAN), engine(RAN, { received: { ...CALL, command: 'ls -l' } })], 'a rewrite'],
  ['a changed result', [link('a', { result: '' }), engine()], 'a rewrite'],
  ['added context', [link('a', { ...RAN, context: ['Mind.'] }), engine()], 'a context'],
  ['an ask', [link('a', { ask: 'Sure?' })], 'a ask'],
  ['a timeout', [failed('expired'), engine()], 'a timeout'],
  ['a crash after the call', [link('a', RAN, { outcome: 'kept' }), engine()], 'a error'],
  ['a mod that was passed over', [failed('skipped', { reason: 'bypassed' }), engine()], ''],
  ['an interrupted call', [failed('rejected'), link('engine', undefined, { outcome: 'rejected' })], ''],
  ['two hooks of one mod', [link('a', { deny: 'No.' }), link('a', { deny: 'No.' })], 'a block'],
])('%s', (_name, trace, expected) => {
  const decisions = judgeTrace(trace)?.map(({ plugin, verdict }) => `${plugin} ${verdict}`)
  expect(decisions?.join(', ')).toBe(expected)
})

test.each([[undefined], [{}], [[null]], [[link('a', RAN, { outcome: 'new' })]], [[link('a')]]])(
  'nothing is guessed from the trace %j',
  (trace) => expect(judgeTrace(trace)).toBeNull(),
)

test('a mod’s gate is named for its plugin and its event, whatever the plugin is called', () => {
  expect(gateName(maskText(modCommand('no-secrets', 'tool.call')))).toBe('no-secrets:tool.call')
})

describe('in the spool', () => {
  let repo: string
  let observe: (trace: unknown) => Promise<void>
  const runs = () => [...spooledRuns(Date.now())]
  const denyOf = (command: string) => [link('a', { deny: `Not ${command}` }, { received: { ...CALL, command } })]

  beforeEach(async () => {
    useHome()
    repo = aRepo()
    installTap({ maxBacklog: 2, node: '/bin/true' })
    vi.resetModules()
    const hooks = new Map()
    const { register } = await import('@/hooks-client/mods/observer/register')
    register((event, hook) => hooks.set(event, hook))
    expect([...hooks.keys()]).toEqual([...OBSERVED_EVENTS.keys()])
    const $ = {
      env: { get: async (name: string) => process.env[name] },
      fs: {
        exists: async (path: string) => existsSync(path),
        write: async (path: string, text: string) => writeFileSync(path, text),
      },
      process: { run: async ([sh, ...args]: string[]) => ({ exitCode: spawnSync(sh, args).status }) },
      session: { id: async () => 'session-1', cwd: async () => repo, root: async () => repo },
    }
    observe = async (trace) => {
      const next = Object.assign(async () => RAN, { event: 'tool.call', trace })
      expect(await hooks.get('tool.call')($, CALL, next)).toBe(RAN)
      await sleep(0)
    }
  })

  test('a decision becomes a masked run, which can be forgotten', async () => {
    const token = `ghp_${'aB3'.repeat(12)}`
    await observe(denyOf(`echo ${token}`))
    const input = { hook_event_name: 'PreToolUse', session_id: 'session-1', tool_name: 'Bash', tool_use_id: 'call-1' }
    expect(runs()).toMatchObject([{ command: 'mod a tool.call', verdict: 'block', durationMs: 2, repo, input }])
    expect(JSON.stringify(runs())).not.toContain(token)
    siftSpool(() => null, Date.now())
    expect([runs(), listCaptures()]).toEqual([[], []])
  })

  test.each([
    ['exclude', 0],
    ['withoutText', 1],
  ])('privacy.json’s %s holds', async (key, kept) => {
    writeFileSync(statePath('privacy.json'), JSON.stringify({ [key]: [repo] }))
    await observe(denyOf('cat diary'))
    expect(runs()).toHaveLength(kept)
    expect(JSON.stringify(runs())).not.toContain('diary')
  })

  test('an unknown trace is counted, and a cut file too', async () => {
    await observe([{ plugin: 'a' }])
    writeFileSync(statePath('spool/raw/0-cut.run'), '{"plu')
    utimesSync(statePath('spool/raw/0-cut.run'), 1, 1)
    const lost = [...collectBatches(listCaptures())].flatMap((batch) => batch.lost.map(({ kind }) => kind))
    expect([lost.sort(), runs()]).toEqual([['unknown-trace', 'unwritable'], []])
  })

  test('with no shipper and a full spool, decisions are counted and not kept', async () => {
    for (const pid of [1, 2]) writeFileSync(statePath(`spool/raw/${pid}-0.run`), '')
    for (let i = 0; i < 4; i++) await observe(denyOf('ls'))
    expect(listCaptures()).toHaveLength(3)
    expect(readLosses()).toMatchObject([{ kind: 'backlog', count: 3 }])
    expect(readFileSync(statePath('spool/drops'), 'utf8')).toBe('\nbbb')
  })

  test('a folder that was deleted stays deleted', async () => {
    rmSync(statePath(), { recursive: true })
    await observe(denyOf('ls'))
    expect(existsSync(statePath())).toBe(false)
  })
})
