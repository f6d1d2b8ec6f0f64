import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { type TracedFinding, traced } from '@/domain/findings/episode'
import { byHarm, type Finding } from '@/domain/findings/finding'
import { withoutExplained } from '@/domain/findings/rules/explained'
import { lostRunFindings } from '@/domain/findings/rules/lost-runs'
import { stuckAlerts } from '@/domain/findings/rules/webhook-failing'
import type { Store } from '@/server/store/database/database'
import { remember } from '@/server/store/database/remember'
import { allGates } from '@/server/store/gates'
import { listLosses } from '@/server/store/losses'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import { readWebhook } from '@/server/store/webhook-setting'
import { repoTest } from '../inventory/workplaces'
import { inventoryFindings, mendedFindings, testFindings } from './inventory-findings'
import { portabilityFindings } from './portability-findings'
import { reviewFindings } from './review-findings'
import { runFindings, runFindingsDuring } from './run-findings'
import { sessionFindings } from './session-findings'
import { shiftedFindings } from './shift-findings'
import { allSources, type FindingSource } from './source'
import { keptFindings } from './stored-traces'

/** A lost run's repo and persona were lost with it, so only the filter's dates apply. */
export const deliveryFindings: FindingSource = async (db, filter) => lostRunFindings(await listLosses(db, filter))

/** Alerts that have failed since the last one that got through. They belong to no repo. */
export const webhookFindings: FindingSource = async (db, filter, now) => {
  const isOfNow = spanOf(filter, db.zone).end > now
  if (!isOfNow || filter.repo !== undefined || !(await readWebhook(db))) return []
  const { _max } = await db.prisma.delivery.aggregate({ _max: { deliveredAt: true } })
  const stuck = await db.prisma.delivery.findMany({
    where: {
      error: { not: null },
      topic: { not: 'test' },
      OR: [{ nextAttemptAt: { not: null } }, { createdAt: { gt: _max.deliveredAt ?? 0 } }],
    },
    select: { error: true },
    orderBy: { id: 'desc' },
  })
  return stuckAlerts(stuck)
}

const SOURCES = [
  runFindings,
  shiftedFindings,
  inventoryFindings,
  portabilityFindings,
  sessionFindings,
  reviewFindings,
  deliveryFindings,
  testFindings,
  webhookFindings,
]

async function fromSources(db: Store, sources: FindingSource[], filter: Filter, now: number, gateId?: number) {
  const found = await allSources(sources)(db, filter, now, gateId)
  return found.map((finding) => traced(inRepo(finding, filter.repo), filter.repo))
}

/** Some evidence, such as a loop of hand-offs, spans repos. Under one repo's filter it names no other. */
function inRepo(finding: Finding, repo?: string): Finding {
  if (repo === undefined) return finding
  const sightings = finding.sightings?.filter((sighting) => [repo, ''].includes(sighting.repo))
  return { ...finding, repos: finding.repos.filter((each) => each === repo), sightings }
}

/** Adds what only the server's notes still tell of a span, and leaves out what is not to be shown. */
async function completed(db: Store, filter: Filter, found: TracedFinding[], span?: { start: number; end: number }) {
  const kept = span ? await keptFindings(db, span, await repoTest(db, filter)) : []
  const keys = new Set(found.map(({ key }) => key))
  const archived = new Set((await allGates(db)).filter((gate) => gate.archived).map((gate) => gate.id))
  return withoutExplained([...found, ...kept.filter(({ key }) => !keys.has(key))])
    .filter(({ gateId }) => gateId === null || !archived.has(gateId))
    .sort(byHarm)
}

/** What holds as the range ends, dismissed or not, worst first. It is worked out from the evidence, whenever that came. */
export function tracedFindings(db: Store, filter: Filter, now: number, gateId?: number): Promise<TracedFinding[]> {
  const { from, to, repo, persona, agent, labelledBefore } = filter
  const question = ['findings', from, to, repo, persona, agent, labelledBefore, gateId]
  const work = async (): Promise<TracedFinding[]> => {
    const { end } = spanOf(filter, db.zone)
    const found = await fromSources(db, SOURCES, filter, now, gateId)
    const all = await completed(db, filter, found, end <= now ? { start: end, end } : undefined)
    return gateId === undefined ? all : all.filter((finding) => finding.gateId === gateId)
  }
  return rememberAwhile(db, question, () => remember(db, question, work, now))
}

/** What held within the range, though it may have ended there. */
export async function findingsDuring(db: Store, filter: Filter, now: number): Promise<TracedFinding[]> {
  const found = await fromSources(db, [runFindingsDuring, inventoryFindings, mendedFindings], filter, now)
  return completed(db, filter, found, spanOf(filter, db.zone))
}
