import { randomUUID } from 'node:crypto'
import { median } from 'es-toolkit'
import { dayOf, isoDate } from '@/domain/days'
import { fleetRuns } from './fleet'
import { bodiesOf, postAll } from './ingest'
import { type Figure, medianMs, timeMs } from './measure'
import type { Subject } from './subject'

export function log(ms: number, what: string): void {
  if (process.argv.includes('--verbose')) console.error(ms.toFixed(0).padStart(6), what)
}

export async function gateId(subject: Subject, name: string): Promise<number> {
  return JSON.parse(await subject.call(`/api/v1/runs?limit=1&gate=${name}`)).runs[0].gateId
}

export function daysAgo(days: number): string {
  return isoDate(dayOf(Date.now(), 'UTC') - days)
}

function readPaths(session: string): Record<string, string[]> {
  const ranges = ['', `from=${daysAgo(102)}`, `from=${daysAgo(70)}&to=${daysAgo(63)}`]
  const places = ['', 'repo=billing', 'persona=backend', 'repo=dispatch&persona=qa', 'repo=nowhere']
  const narrowings = [
    'gate=gate-7',
    'verdict=block',
    'verdict=pass',
    'verdict=halt',
    'tool=Grep',
    `session=${session}`,
    'gate=gate-3&verdict=error&tool=Write',
    'limit=1000',
    'verdict=pass&limit=1000',
  ]
  const crossed = (path: string, filters: string[]): string[] =>
    ranges.flatMap((range) => filters.map((filter) => `${path}?${range}&${filter}`))
  return {
    gates: crossed('/api/v1/gates', places),
    runs: crossed('/api/v1/runs', [...places, ...narrowings]),
    findings: crossed('/api/v1/findings', places),
  }
}

async function slowestOf(subject: Subject, paths: string[]): Promise<number> {
  let slowest = 0
  for (const path of paths) {
    const ms = await medianMs(() => subject.call(path), 3)
    log(ms, path)
    slowest = Math.max(slowest, ms)
  }
  return slowest
}

export async function someSession(subject: Subject): Promise<string> {
  return JSON.parse(await subject.call('/api/v1/runs?limit=1&verdict=block')).runs[0].session
}

/** Findings are remembered until the next write, so the first read after one judges that run's gate again. */
async function measureFreshFindings(subject: Subject, nodeMs: number): Promise<Figure> {
  let value = 0
  const more = fleetRuns(1000, Date.now(), 'more')
  for (const path of ['/api/v1/findings', `/api/v1/findings?from=${daysAgo(102)}`]) {
    const times: number[] = []
    for (let i = 0; i < 21; i++) {
      const runs = [{ ...more.next().value, id: randomUUID(), startedAt: Date.now() }]
      await subject.call('/api/v1/runs', { runs })
      times.push(await timeMs(() => subject.call(path)))
    }
    log(median(times), `${path} after a write`)
    value = Math.max(value, median(times))
  }
  return {
    work: '`/api/v1/findings`, the first read after a run is stored',
    value,
    unit: 'ms',
    ratio: { value: value / nodeMs, of: '`node -e 0`' },
    target: { atMost: 1.5 },
  }
}

export async function measureReads(subject: Subject, nodeMs: number): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const [list, paths] of Object.entries(readPaths(await someSession(subject)))) {
    const value = await slowestOf(subject, paths)
    figures.push({
      work: `\`/api/v1/${list}\`, slowest of ${paths.length} filters`,
      value,
      unit: 'ms',
      ratio: { value: value / nodeMs, of: '`node -e 0`' },
      target: { atMost: list === 'findings' ? 1.5 : 2.5 },
    })
  }
  figures.push(await measureFreshFindings(subject, nodeMs))
  // One block in nine holds the first, and all the second. The third is a rare word from anywhere in an input.
  const searches = ['rule 4', 'rule', 'v1a2', 'no such text'].map(
    (text) => `/api/v1/runs?verdict=block&from=${daysAgo(102)}&q=${text}`,
  )
  figures.push({
    work: 'Text search of all blocks',
    value: await slowestOf(subject, searches),
    unit: 'ms',
    target: { atMost: 200 },
  })
  return figures
}

/** How much slower the gate list is while `load` runs. */
export async function measureReadsDuring(
  subject: Subject,
  name: string,
  load: () => Promise<unknown>,
): Promise<Figure> {
  const read = (): Promise<number> => medianMs(() => subject.call('/api/v1/gates'), 15)
  const alone = await read()
  const [value] = await Promise.all([read(), load()])
  return {
    work: `\`/api/v1/gates\` during ${name}`,
    value,
    unit: 'ms',
    ratio: { value: value / alone, of: 'its time alone' },
    target: { atMost: 2 },
  }
}

export function ingestLoad({ url, token }: Subject): () => Promise<void> {
  const bodies = bodiesOf(50_000, 1000, 'load')
  return () => postAll(`${url}/api/v1/runs`, token, bodies)
}
