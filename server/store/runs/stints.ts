import { crc32 } from 'node:zlib'
import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { joinStints, QUIET_MS, type Stint, type StintRun, stintsOf, UNKNOWN_VERSION } from '@/domain/gates/stints'
import type { Store } from '../database/database'
import { col, listOf, lookedUpIn, subquery } from '../database/expressions'
import { insertRows, replacing, upsertRows } from '../database/insert'

/** One handler in one repo. Its runs of known versions are cut together, and those of the unknown one by themselves. */
interface Line {
  handlerId: number
  repoId: number
  version: string
}

export type VersionRun = Line & Omit<StintRun, 'sessionId'>

interface Span {
  start: number
  end: number
}

const EVER: Span = { start: 0, end: Number.MAX_SAFE_INTEGER }

export function checkoutOf(path: string | null | undefined): number {
  return path ? crc32(path) | 0 : 0
}

function lineOf({ handlerId, repoId, version }: Line): string {
  return `${handlerId} ${repoId} ${version === UNKNOWN_VERSION}`
}

function spanOf(times: readonly number[]): Span {
  return { start: times.reduce((a, b) => Math.min(a, b)), end: times.reduce((a, b) => Math.max(a, b)) }
}

function overlaps({ firstAt, lastAt }: Stint, { start, end }: Span): boolean {
  return firstAt <= end && lastAt >= start
}

/** No run bears on a stint from further away than this. */
function reachOf({ start, end }: Span): Span {
  return { start: start - QUIET_MS, end: end + QUIET_MS }
}

async function runsOfLine(tx: Store, { handlerId, repoId, version }: Line, { start, end }: Span): Promise<StintRun[]> {
  const series = subquery('Series')
    .select('id')
    .where((row) => row.and({ grain: 'full', handlerId, repoId }))
    .where(col('Series.enforced'))
    .where('version', version === UNKNOWN_VERSION ? '=' : '<>', UNKNOWN_VERSION)
  const runs = await tx.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(['s.version', 'r.startedAt as at', 'r.checkout', 'r.sessionId'])
    .where(lookedUpIn(tx, col('r.seriesId'), series))
    .where('r.startedAt', '>=', start)
    .where('r.startedAt', '<=', end)
    .orderBy('r.id')
    .execute()
  const stored = await tx.sql
    .selectFrom('Version')
    .select(['hash', 'lastAt', 'script'])
    .where((row) => row.and({ handlerId, repoId }))
    .execute()
  const versions = new Map(stored.map((each) => [each.hash, each]))
  for (const run of runs) {
    const known = versions.get(run.version)
    // A run from a clock that was ahead counts from when it arrived.
    run.at = Math.min(run.at, known?.lastAt ?? run.at)
    // Runs from before checkouts were kept are told apart by where their version's script lay.
    run.checkout ||= checkoutOf(known?.script)
  }
  return runs.sort((a, b) => a.at - b.at || a.checkout - b.checkout)
}

/** Cuts a line's stints afresh from its runs within `span`. What lies outside it stays as it was cut. */
async function recut(tx: Store, line: Line, span: Span): Promise<void> {
  const { handlerId, repoId, version } = line
  const cut = stintsOf(await runsOfLine(tx, line, span))
  const old = await tx.sql
    .deleteFrom('Stint')
    .where((row) => row.and({ handlerId, repoId }))
    .where('version', version === UNKNOWN_VERSION ? '=' : '<>', UNKNOWN_VERSION)
    .where('lastAt', '>=', span.start)
    .where('firstAt', '<=', span.end)
    .returningAll()
    .execute()
  for (const { version, firstAt, firstIn, lastAt, lastIn } of old) {
    const own = cut.filter((stint) => stint.version === version)
    if (firstAt < span.start) Object.assign(own[0] ?? {}, { firstAt, firstIn })
    if (lastAt > span.end) Object.assign(own.at(-1) ?? {}, { lastAt, lastIn })
  }
  await insertRows(
    tx,
    'Stint',
    cut.map((stint) => ({ handlerId, repoId, ...stint })),
  )
}

/** Whether no other version ran between these runs of `version` and its nearest known runs on either side. */
function isAlone(version: string, span: Span, held: readonly Stint[]): boolean {
  const reach = reachOf(span)
  const known = held.flatMap((stint) => (stint.version === version ? [stint.firstAt, stint.lastAt] : []))
  const around = {
    start: Math.max(reach.start, ...known.filter((at) => at <= span.start)),
    end: Math.min(reach.end, ...known.filter((at) => at >= span.end)),
  }
  return !held.some((stint) => stint.version !== version && overlaps(stint, around))
}

/** Call it once the runs are stored. The stints are the same in whatever order and batches the runs arrive. */
export async function addToStints(tx: Store, versionRuns: readonly VersionRun[]): Promise<void> {
  const stored = await tx.sql
    .selectFrom('Stint')
    .selectAll()
    .where('handlerId', 'in', listOf(tx, uniq(versionRuns.map(({ handlerId }) => handlerId))))
    .where('repoId', 'in', listOf(tx, uniq(versionRuns.map(({ repoId }) => repoId))))
    .where('lastAt', '>=', reachOf(spanOf(versionRuns.map(({ at }) => at))).start)
    .execute()
  const heldByLine = groupBy(stored, lineOf)
  const grown: (Line & Stint)[] = []
  for (const [key, own] of groupBy(versionRuns, lineOf)) {
    const { handlerId, repoId, version } = own[0]
    const span = spanOf(own.map(({ at }) => at))
    const held = heldByLine.get(key) ?? []
    if (own.some((each) => each.version !== version) || !isAlone(version, span, held)) {
      await recut(tx, own[0], reachOf(span))
      continue
    }
    // Most runs only lengthen a stint, and that needs no other run to be read.
    const near = held.filter((stint) => stint.version === version && overlaps(stint, reachOf(span)))
    const touched = near.filter((stint) => !isCutOff(stint, span, near))
    const points = own.map(({ at, checkout }) => ({
      version,
      firstAt: at,
      lastAt: at,
      firstIn: checkout,
      lastIn: checkout,
    }))
    const joined = joinStints([...touched, ...points])
    for (const { firstAt } of touched.filter((stint) => !joined.some((kept) => kept.firstAt === stint.firstAt))) {
      await tx.sql
        .deleteFrom('Stint')
        .where((row) => row.and({ handlerId, repoId, version, firstAt }))
        .execute()
    }
    for (const stint of joined) grown.push({ handlerId, repoId, ...stint })
  }
  await upsertRows(
    tx,
    'Stint',
    grown,
    ['handlerId', 'repoId', 'version', 'firstAt'],
    replacing('Stint', 'firstIn', 'lastAt', 'lastIn'),
  )
}

/** Whether another stint of its version lies between a stint and `span`, so that runs there cannot lengthen it. */
function isCutOff(stint: Stint, { start, end }: Span, others: readonly Stint[]): boolean {
  return others.some(
    ({ firstAt, lastAt }) => (firstAt > stint.lastAt && firstAt <= start) || (lastAt < stint.firstAt && lastAt >= end),
  )
}

/** Call it once the runs are deleted. */
export async function removeFromStints(tx: Store, runs: readonly (Line & { startedAt: number })[]): Promise<void> {
  for (const own of groupBy(runs, lineOf).values()) {
    await recut(tx, own[0], reachOf(spanOf(own.map(({ startedAt }) => startedAt))))
  }
}

/** Whether runs were stored by a release that kept no stints. */
export async function lacksStints(db: Store): Promise<boolean> {
  return !(await db.prisma.stint.findFirst()) && !!(await db.prisma.run.findFirst({ select: { seq: true } }))
}

/** Cuts the stints afresh from the runs: all of them, or those of one handler or repo. */
export async function rebuildStints(tx: Store, where: { handlerId?: number; repoId?: number } = {}): Promise<void> {
  await tx.prisma.stint.deleteMany({ where })
  const versions = await tx.prisma.version.findMany({ where })
  const lines = versions.map(({ handlerId, repoId, hash }) => ({ handlerId, repoId, version: hash }))
  for (const [line] of groupBy(lines, lineOf).values()) await recut(tx, line, EVER)
}
