import { defaultRange } from '@/domain/days'
import { covers } from '@/domain/findings/dismissal'
import { overlaps, subjectOf, type Trace, type TracedFinding } from '@/domain/findings/episode'
import { severityRank } from '@/domain/findings/finding'
import { definitionOf } from '@/domain/findings/kinds'
import { IS_OPEN, readCovers, type WatchedTrace, watchedTraces } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import type { Database, Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { endCovers, traceColumns } from './trace-rows'

interface Seen {
  finding: TracedFinding
  trace: Trace
}

/** Noting each new run of an open episode would be a write, and a redraw of every page, at each look. */
const NOTE_EVIDENCE_EVERY_MS = 6 * 3_600_000

async function changesSinceTracked(db: Store, findings: readonly TracedFinding[]) {
  const unmatched = new Map((await watchedTraces(db, IS_OPEN)).map((row) => [row.cause ? subjectOf(row) : row.id, row]))
  const opened: Seen[] = []
  const changed: (Seen & { row: WatchedTrace })[] = []
  for (const finding of findings) {
    for (const trace of finding.traces) {
      const row = unmatched.get(subjectOf(trace))
      if (!row || !overlaps(row, trace)) {
        opened.push({ finding, trace })
        continue
      }
      unmatched.delete(subjectOf(trace))
      const hasGoneOn = (trace.lastAt ?? 0) - (row.lastAt ?? 0) > NOTE_EVIDENCE_EVERY_MS
      if (row.severity !== finding.severity || row.key !== finding.key || hasGoneOn)
        changed.push({ finding, trace, row })
    }
  }
  return { opened, changed, closed: [...unmatched.values()] }
}

/** Words that are kept may be shown under one repo's filter, so they quote that repo alone. */
async function wordsFor(tx: Store, { finding, trace }: Seen, now: number): Promise<string> {
  if (!definitionOf(finding.kind).isOverwritten || finding.repos.length < 2) return finding.message
  const inRepo = await tracedFindings(tx, { ...defaultRange(now, tx.zone), repo: trace.repo }, now)
  return (inRepo.find(({ key }) => key === finding.key) ?? finding).message
}

/** Where evidence has no dates, only this tells a dismissal that its episode is over, or that another has begun. */
async function endDismissals(tx: Store, traces: readonly Trace[], now: number): Promise<void> {
  const undated = traces.filter(({ lastAt }) => lastAt === null)
  const over = (await readCovers(tx)).filter((cover) => undated.some((trace) => covers(trace, cover)))
  await endCovers(tx, over, now)
}

export async function noteFindings(tx: Store, findings: readonly TracedFinding[], now: number): Promise<void> {
  const { opened, changed, closed } = await changesSinceTracked(tx, findings)
  const closedIds = closed.map(({ id }) => id)
  await tx.sql.updateTable('Trace').set({ closedAt: now }).where('id', 'in', listOf(tx, closedIds)).execute()
  await endDismissals(tx, [...closed, ...opened.map(({ trace }) => trace)], now)
  for (const { finding, trace, row } of changed) {
    const { key, severity } = finding
    const graver = severityRank(severity) < severityRank(row.severity) && {
      noticedAt: now,
      alert: row.alert === 'sent' ? row.alert : '',
    }
    await tx.prisma.trace.update({ where: { id: row.id }, data: { key, severity, lastAt: trace.lastAt, ...graver } })
  }
  const columnsOf = await traceColumns(tx)
  const rows = []
  for (const seen of opened) {
    const { key, kind, severity, gate, fix } = seen.finding
    const kept = Boolean(definitionOf(kind).isOverwritten)
    // A fix may quote a run from any of the finding's repos, and is shown again only where the trace is kept.
    const words = { key, kind, severity, gate, fix: kept ? fix : '', message: await wordsFor(tx, seen, now) }
    const state = { kept, noticedAt: now, closedAt: null, alert: '' }
    rows.push(...columnsOf(seen.trace).map((columns) => ({ ...columns, ...words, ...state })))
  }
  await insertRows(tx, 'Trace', rows)
}

/** Notes which traces of the default view have opened or closed since the last look. */
export async function trackFindings(db: Database, now: number): Promise<void> {
  const findings = await tracedFindings(db, defaultRange(now, db.zone), now)
  if (Object.values(await changesSinceTracked(db, findings)).every(({ length }) => length === 0)) return
  // Another server may have noted them meanwhile, so they are compared again.
  await db.write((tx) => noteFindings(tx, findings, now), 'activity')
}
