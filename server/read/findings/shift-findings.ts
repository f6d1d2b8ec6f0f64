import { maxBy, sumBy } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { groupBy } from '@/core/group-by'
import { isFailure, isFire, UNRATED_VERDICTS, VERDICTS } from '@/core/vocabulary'
import { DEFAULT_RANGE_DAYS, dayOf, lastDays, spanOf } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { type PlacedAnswer, pastQuiet, pastSurge, shiftFindings } from '@/domain/findings/rules/shifted'
import {
  LEAST_FIRES_BEFORE_QUIET,
  LEAST_PAST_RUNS,
  LEAST_SURGE_FIRES,
  mayHaveShifted,
  WATCHED_RUNS,
} from '@/domain/findings/shifts'
import { type Deployment, deployedAt, placeOf } from '@/domain/gates/deployments'
import type { Gate } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'
import { col, during, listOf, lookedUpIn } from '@/server/store/database/expressions'
import { hasMemory } from '@/server/store/database/remember'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { seriesMatching } from '@/server/store/runs/series-filter'
import { shortHash } from '@/server/store/short-hash'
import { listDeployments } from '../gates/deployments'
import { gateByGate } from './source'

/** A guard is compared with this much of its past, wherever the range on screen starts. */
const PAST_DAYS = 120
/** An import's passes are estimates with no runs behind them, and a run that failed gave no answer. */
const ANSWERED = {
  sources: ['observed'],
  verdicts: VERDICTS.filter((verdict) => !isFailure(verdict) && !UNRATED_VERDICTS.includes(verdict)),
} as const

type DayCount = { day: number; runs: number; fires: number }

async function latestAnswers(db: Store, filter: CountFilter, deployments: Deployment[]): Promise<PlacedAnswer[]> {
  const series = await seriesMatching(db, filter)
    .select(['s.handlerId', 's.version', 's.verdict', 'p.name as repo'])
    .where('s.fault', '<>', 'crash-block')
    .$call((query) => db.sql.selectFrom(query.as('s')).selectAll().execute())
  const places = groupBy(deployments, placeOf)
  const current = new Map(
    series.flatMap(({ id, handlerId, version, repo, verdict }) => {
      const own = places.get(placeOf({ handlerId, version, repo: repo ?? '' }))?.[0]
      return own ? [[id, { deployment: own, fired: isFire(verdict) }] as const] : []
    }),
  )
  if (current.size === 0) return []
  const runs = await db.sql
    .selectFrom('Run')
    .select(['seriesId', 'sessionId', 'startedAt'])
    .where(lookedUpIn(db, col('Run.seriesId'), listOf(db, [...current.keys()])))
    .where(during(col('Run.startedAt'), spanOf(filter, db.zone)))
    .orderBy('startedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(WATCHED_RUNS)
    .execute()
  return runs.reverse().flatMap(({ seriesId, sessionId, startedAt: at }) => {
    const { deployment, fired = false } = current.get(seriesId) ?? {}
    if (!deployment || at < deployment.firstAt) return []
    return { at, sessionId, fired, repo: deployment.repo, version: deployment.version }
  })
}

/** The latest day from which on there are enough runs to watch. */
function firstWatchedDay(days: readonly DayCount[]): number | undefined {
  let runs = 0
  const enough = days.findLast((day) => {
    runs += day.runs
    return runs >= WATCHED_RUNS
  })
  return (enough ?? days[0])?.day
}

const kept = new WeakMap<object, LRUCache<string, unknown[]>>()

/** Reading a guard's runs is dear, so what comes of them is kept under the facts that it rests on, and outlasts a change of setup. */
async function keptFor<Item>(db: Store, facts: unknown[], work: () => Promise<Item[]>): Promise<Item[]> {
  const owner = hasMemory(db) ? db.memory : db
  const memory =
    kept.get(owner) ?? new LRUCache({ maxSize: 20 * WATCHED_RUNS, sizeCalculation: (items) => 20 + items.length })
  kept.set(owner, memory)
  const key = shortHash(JSON.stringify(facts))
  const items = (memory.get(key) as Item[] | undefined) ?? (await work())
  memory.set(key, items)
  return items
}

/** A new run changes only the last day, so a busy guard's earlier days are not read again. */
async function judgeShifts(db: Store, gate: Gate, filter: CountFilter, own: Deployment[], days: DayCount[]) {
  const facts = [filter, own.map((each) => [placeOf(each), each.firstAt])]
  const [earlier, lastDay] = [days.filter(({ day }) => day >= filter.from).slice(0, -1), days.at(-1)?.day ?? filter.to]
  return keptFor(db, [gate, facts, days], async () => {
    const from = sumBy(earlier, ({ runs }) => runs) > WATCHED_RUNS / 5 ? lastDay : filter.from
    const before = () => latestAnswers(db, { ...filter, to: from - 1 }, own)
    const past = from > filter.from ? await keptFor(db, [facts, earlier], before) : []
    const answers = [...past, ...(await latestAnswers(db, { ...filter, from }, own))]
    return shiftFindings(gate, answers.slice(-WATCHED_RUNS), db.zone)
  })
}

/** Each guard that has some of these deployments, with those, and with its days in order. */
async function guardsAmong(db: Store, filter: CountFilter, deployments: Deployment[]) {
  const guards = (await allGates(db)).filter(
    ({ id, role }) => role === 'guard' && (filter.gateIds?.includes(id) ?? true),
  )
  const counts = await countRuns(db, { ...filter, gateIds: guards.map(({ id }) => id) }, ['gateId', 'day'])
  const [daysOf, deployed] = [groupBy(counts, ({ gateId }) => gateId), groupBy(deployments, ({ gateId }) => gateId)]
  return guards.flatMap((gate) => {
    const own = deployed.get(gate.id)
    return own ? { gate, own, days: daysOf.get(gate.id)?.sort((a, b) => a.day - b.day) ?? [] } : []
  })
}

export const shiftedFindings = gateByGate('shifts', async (db, { to, repo, persona, agent, gateIds }) => {
  const filter = { ...lastDays(PAST_DAYS, to), repo, persona, agent, gateIds, ...ANSWERED }
  const deployed = deployedAt(await listDeployments(db, filter), spanOf(filter, db.zone).end)
  const recent = deployed.filter(({ lastAt }) => dayOf(lastAt, db.zone) > to - DEFAULT_RANGE_DAYS)
  const found: Finding[] = []
  for (const { gate, own, days: allDays } of await guardsAmong(db, filter, recent)) {
    const firstDay = dayOf(own[0].firstAt, db.zone)
    const days = allDays.filter(({ day }) => day >= firstDay)
    if (!mayHaveShifted(days)) continue
    const ofGate = { ...filter, from: firstWatchedDay(days) ?? to, gateIds: [gate.id] }
    found.push(...(await judgeShifts(db, gate, ofGate, own, days)))
  }
  return found
})

/** Where a guard ran too often in a range for all of it to be read, the day on which it fired furthest above (1) or below (-1) its rate. */
function oddestDay(days: readonly DayCount[], direction: 1 | -1): number | undefined {
  const [runs, fires] = [sumBy(days, (day) => day.runs), sumBy(days, (day) => day.fires)]
  if (runs < WATCHED_RUNS / 2) return days.at(-1)?.day
  return maxBy(days, (day) => direction * (day.fires - (day.runs * fires) / runs))?.day
}

/** For each kind of shift that a guard's days leave room for, the day with which the reading of its runs ends. */
function looksAt(days: readonly DayCount[], from: number) {
  const inRange = days.filter(({ day }) => day >= from)
  const quietest = oddestDay(inRange, -1) ?? from
  const quietEnd = inRange.find(({ day, fires }) => day > quietest && fires > 0) ?? inRange.at(-1)
  const firesOn = (some: readonly DayCount[]): number => sumBy(some, ({ fires }) => fires)
  return [
    { find: pastSurge, to: firesOn(inRange) >= LEAST_SURGE_FIRES / 2 ? oddestDay(inRange, 1) : undefined },
    { find: pastQuiet, to: firesOn(days) >= LEAST_FIRES_BEFORE_QUIET ? quietEnd?.day : undefined },
  ]
}

/** Also those that ended within the range, by themselves or with their version. */
export async function shiftsDuring(db: Store, range: CountFilter): Promise<Finding[]> {
  const filter = { ...range, ...lastDays(PAST_DAYS, range.to), ...ANSWERED }
  const { start, end } = spanOf(range, db.zone)
  const ran = (await listDeployments(db, filter)).filter(({ firstAt, lastAt }) => firstAt < end && lastAt >= start)
  const found: Finding[] = []
  for (const { gate, own, days } of await guardsAmong(db, filter, ran)) {
    if (sumBy(days, ({ runs }) => runs) < LEAST_PAST_RUNS) continue
    for (const [to, looks] of groupBy(looksAt(days, range.from), (look) => look.to)) {
      if (to === undefined) continue
      const from = firstWatchedDay(days.filter(({ day }) => day <= to)) ?? to
      const answers = await latestAnswers(db, { ...filter, from, to, gateIds: [gate.id] }, own)
      found.push(...looks.flatMap(({ find }) => find(gate, answers, start, db.zone)))
    }
  }
  return found
}
