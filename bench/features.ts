import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { format, subWeeks } from 'date-fns'
import { fleetRuns } from './fleet'
import { loadRuns } from './history'
import { type Figure, medianMs, timeMs } from './measure'
import { daysAgo, gateId, measureReadsDuring } from './reads'
import { runCommand, type Subject } from './subject'

/** A candidate that lost a catch would make `replay` exit 1. */
const BLOCKS_ALL = 'cat >/dev/null; exit 2'

function inMs(work: string, value: number, atMost?: number): Figure {
  return { work, value, unit: 'ms', target: atMost === undefined ? undefined : { atMost } }
}

/** 20 repos of 20 healthy hooks each. */
function writeRepos(root: string): void {
  for (let repo = 0; repo < 20; repo++) {
    const dir = join(root, `repo-${repo}`)
    for (const folder of ['.git', '.claude/hooks']) mkdirSync(join(dir, folder), { recursive: true })
    const hooks = Array.from({ length: 20 }, (_, gate) => {
      writeFileSync(
        join(dir, `.claude/hooks/gate-${gate}.sh`),
        `#!/bin/sh\n! grep -q 'word-${repo}-${gate}' || { echo No. >&2; exit 2; }\n`,
        { mode: 0o755 },
      )
      return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/gate-${gate}.sh` }
    })
    writeFileSync(
      join(dir, '.claude/settings.json'),
      JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }, null, 2),
    )
  }
}

export async function measureCommands(home: string): Promise<Figure[]> {
  const repos = join(home, 'work')
  writeRepos(repos)
  const command = (...args: string[]): Promise<number> => medianMs(() => runCommand(home, args))
  const once = (...args: string[]): Promise<number> => timeMs(() => runCommand(home, args))
  const gateIn = (repo: number): string => join(repos, `repo-${repo}/.claude/hooks/gate-0.sh`)
  const fix = (): Promise<number> => {
    for (let repo = 0; repo < 20; repo++) chmodSync(gateIn(repo), 0o644)
    return once('doctor', '--fix', '--yes', repos)
  }
  const rollout = ['rollout', 'gate-0', '--from', join(repos, 'repo-0'), repos, '--overwrite', '--yes']
  return [
    inMs('`gatewatch --help`', await command('--help'), 150),
    inMs('`gatewatch doctor` on 20 repos of 20 hooks', await command('doctor', repos), 1000),
    inMs('`gatewatch install` on them', await once('install', repos, '--yes')),
    inMs('`gatewatch doctor` once they are wrapped', await command('doctor', repos), 1000),
    inMs('`gatewatch doctor --fix`, with a fault in each', await fix(), 1000),
    inMs('`gatewatch rollout` from one to the others', await once(...rollout), 1000),
    inMs('`gatewatch pause` in all of them', await once('pause', 'gate-1', repos, '--for', '2h', '--yes'), 1000),
    inMs('`gatewatch trial` of a candidate', await once('trial', 'gate-1', repos, '--command', 'cat', '--yes'), 1000),
    inMs('`gatewatch enforce`', await once('enforce', 'gate-1', repos, '--yes'), 1000),
  ]
}

async function exportRuns(subject: Subject, days: number): Promise<void> {
  const reply = await fetch(`${subject.url}/api/v1/exports/runs?verdict=all&from=${daysAgo(days)}`, {
    headers: { authorization: `Bearer ${subject.token}` },
  })
  if (!reply.ok) throw new Error(`The export answered ${reply.status}.`)
  await reply.body?.pipeTo(new WritableStream())
}

async function longSessionMs(subject: Subject): Promise<number> {
  const start = Date.now() - 3_600_000
  const runs = [...fleetRuns(10_000, start, 'long session')].map((run, i) => ({
    ...run,
    startedAt: start + i * 300,
    input: { ...run.input, session_id: 'long' },
  }))
  await loadRuns(subject, runs)
  return medianMs(() => subject.call('/sessions/long'))
}

/** These change the data, so they come last. */
export async function measureFeatures(subject: Subject, databaseUrl?: string): Promise<Figure[]> {
  const week = format(subWeeks(new Date(), 1), "RRRR-'W'II")
  const [noisy, other] = [await gateId(subject, 'gate-7'), await gateId(subject, 'gate-15')]
  const backup = join(subject.home, 'backup.db')
  const figures = [
    inMs('The weekly report, as HTML', await medianMs(() => subject.call(`/api/v1/reports/${week}?format=html`)), 1000),
    inMs('`/api/metrics`', await medianMs(() => subject.call('/api/metrics'))),
    inMs('Suspects among the latest 500 fires', await medianMs(() => subject.call('/api/v1/suspects'))),
    inMs('Export of every run as CSV', await timeMs(() => exportRuns(subject, 103))),
    await measureReadsDuring(subject, 'an export', () => exportRuns(subject, 14)),
    inMs(
      'Replay of 1,000 inputs',
      await timeMs(() =>
        runCommand(subject.home, ['replay', 'gate-7', '--command', BLOCKS_ALL, '--limit', '1000', '--yes']),
      ),
    ),
    inMs('A session of 10,000 runs', await longSessionMs(subject)),
    inMs(
      'Labelling a month of the noisy gate’s fires',
      await timeMs(() => subject.call('/api/v1/labels', { filter: { gateId: String(noisy) }, label: 'wrong' })),
    ),
    inMs('`/api/v1/gates` with those labels', await medianMs(() => subject.call('/api/v1/gates'))),
    inMs('Merging two gates', await timeMs(() => subject.call(`/api/v1/gates/${other}/merge`, { into: noisy }))),
    inMs('`gatewatch backup`', await timeMs(() => runCommand(subject.home, ['backup', backup], databaseUrl))),
  ]
  rmSync(backup)
  return figures
}
