import { z } from 'zod'
import { maskText } from '@/core/masking/mask'
import { defaultRange } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { covers } from '@/domain/findings/dismissal'
import type { TracedFinding } from '@/domain/findings/episode'
import type { Dismissal } from '@/domain/findings/finding'
import { coverageGap } from '@/domain/findings/rules/coverage-gap'
import { exactText, writtenText } from '@/domain/request-fields'
import { readCovers } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import type { Database, Store } from '@/server/store/database/database'
import { insertRows } from '@/server/store/database/insert'
import { found } from '@/server/store/http-error'
import { addExemption, clearExemption } from '../coverage/exemptions'
import { endCovers, traceColumns } from './trace-rows'
import { trackFindings } from './track-findings'

export const findingKeySchema = z.object({ key: exactText(2000) })
export const dismissalSchema = findingKeySchema.extend({ reason: writtenText(2000).min(1, 'say why') })

/** The finding on the owner's screen, and then as the default range shows it in the same place. */
async function findByKey(db: Store, filter: Filter, key: string, now: number): Promise<TracedFinding[]> {
  const views = [filter, { ...filter, ...defaultRange(now, db.zone) }]
  return (await Promise.all(views.map((view) => tracedFindings(db, view, now))))
    .flat()
    .filter((each) => each.key === key)
}

/** A gap is dismissed as Coverage does it, by saying that each repo does not need the gate. */
function gapsOf({ kind, gateId, repos }: TracedFinding): { gateId: number; repo: string }[] {
  return kind === coverageGap.kind && gateId !== null ? repos.map((repo) => ({ gateId, repo })) : []
}

export async function coverFinding(tx: Store, finding: TracedFinding, dismissal: Dismissal): Promise<void> {
  const { reason, dismissedAt } = dismissal
  const gaps = gapsOf(finding)
  for (const gap of gaps) await addExemption(tx, { ...gap, reason }, dismissedAt)
  if (gaps.length > 0) return
  const rows = finding.traces.flatMap(await traceColumns(tx)).map((columns) => ({ ...columns, ...dismissal }))
  await insertRows(tx, 'Dismissal', rows)
}

/** Covers the traces that are on the owner's screen, and no others. */
export async function dismissFinding(
  db: Database,
  filter: Filter,
  { key, reason }: z.infer<typeof dismissalSchema>,
  now: number,
): Promise<void> {
  // Its episode must be noted first, or that would be taken for the start of another.
  await trackFindings(db, now)
  const seen = await findByKey(db, filter, key, now)
  const finding = found(seen[0], 'finding')
  // A longer range shows larger counts, and that is not the finding getting worse.
  const level = Math.max(...seen.map((each) => each.level))
  const dismissal = { key, reason: maskText(reason), severity: finding.severity, level, dismissedAt: now }
  await db.write((tx) => coverFinding(tx, finding, dismissal), 'review')
}

/** Under a repo's filter, it is brought back in that repo alone. */
export async function restoreFinding(db: Database, filter: Filter, key: string, now: number): Promise<void> {
  const seen = await findByKey(db, filter, key, now)
  const traces = seen.flatMap((finding) => finding.traces)
  await db.write(async (tx) => {
    for (const gap of seen.flatMap(gapsOf)) await clearExemption(tx, gap)
    const own = (await readCovers(tx)).filter(
      (cover) =>
        traces.some((trace) => covers(cover, trace)) ||
        (cover.key === key && cover.repo === (filter.repo ?? cover.repo)),
    )
    await endCovers(tx, own, now)
  }, 'review')
}
