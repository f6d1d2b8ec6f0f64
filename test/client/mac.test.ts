import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { lostRunFindings } from '@/domain/findings/rules/lost-runs'
import { repoRootOf } from '@/hooks-client/repos/repo'
import { listCaptures, readCapture } from '@/hooks-client/spool/captures'
import { isLiveTap } from '@/hooks-client/spool/processes'
import { scratchDir } from '../support/scratch'
import { finishedRuns, tappedHome, writeCapture } from '../support/tap'

// What sets a Mac apart: no /proc, a host name that changes, and a disk that ignores letter case.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>()
  return { ...fs, existsSync: (path: string) => !path.startsWith('/proc/') && fs.existsSync(path) }
})
vi.mock('node:os', async (original) => ({ ...(await original<object>()), hostname: vi.fn(() => 'at-home.local') }))

test('a process that is younger than a run is not its tap', () => {
  const { state } = tappedHome()
  const stranger = spawn('sleep', ['60'])
  onTestFinished(() => void stranger.kill())
  const stem = state('spool', 'raw', `${stranger.pid}-0`)
  const anHourAgo = new Date(Date.now() - 3_600_000)
  writeFileSync(`${stem}.run`, 'tap=1\0command=guard\0end=\0')
  utimesSync(`${stem}.run`, anHourAgo, anHourAgo)
  expect(listCaptures().map((files) => readCapture(files, Date.now()))).toMatchObject([{ ending: 'killed' }])
})

test('a process that is as old as a run is still waited for', async () => {
  const startedAt = Date.now()
  // Late enough for `ps` to be asked.
  await setTimeout(3100)
  expect(isLiveTap(process.pid, startedAt)).toBe(true)
})

test('a run keeps its id when the host name changes', async () => {
  writeCapture(tappedHome().home)
  const [before] = await finishedRuns()
  vi.mocked(hostname).mockReturnValue('dhcp-17.office')
  expect(await finishedRuns()).toMatchObject([{ id: before?.id }])
})

test('one laptop under two names is one machine', () => {
  const loss = (id: string, machine: string) =>
    ({ id, machine, kind: 'backlog', count: 1, lastAt: 0, detail: null }) as const
  const losses = [loss('a/2/backlog', 'dhcp-17'), loss('b/2/backlog', 'desktop'), loss('a/1/backlog', 'at-home')]
  expect(lostRunFindings(losses)[0]?.message).toMatch(/^3 runs on dhcp-17 and desktop were/)
})

test('two spellings are one repo only where the disk ignores letter case', () => {
  const root = scratchDir()
  mkdirSync(join(root, 'Shop', '.git'), { recursive: true })
  const ignoresCase = existsSync(join(root, 'shop'))
  mkdirSync(join(root, 'shop', '.git'), { recursive: true })
  expect(repoRootOf(join(root, 'shop'))).toBe(join(root, ignoresCase ? 'Shop' : 'shop'))
})
