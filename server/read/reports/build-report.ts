import { dayOf, isoDate, previousRange, spanOf } from '@/domain/days'
import { figuresOf } from '@/domain/figures'
import type { Filter } from '@/domain/filter'
import { PLACE_KINDS, type PlaceKind } from '@/domain/places'
import type { DayCounts, NamedFigures, Report, ReportScope } from '@/domain/reports/report'
import type { Week } from '@/domain/reports/week'
import type { Store } from '@/server/store/database/database'
import { HttpError } from '@/server/store/http-error'
import { countRuns } from '@/server/store/runs/count-runs'
import { findingsAsOf } from '../findings/list-findings'
import { listGates } from '../gates/list-gates'
import { figuresBy, totalFigures } from '../runs/figures'
import { knownNames } from '../runs/places'
import { findingChanges } from './finding-changes'
import { notableCatches } from './notable-catches'
import { weekBypasses, weekFlags, weekPauses } from './week-review'

/** A misspelt name would otherwise give a report that finds nothing wrong. */
async function checkScope(db: Store, scope: ReportScope): Promise<void> {
  for (const kind of PLACE_KINDS) {
    const name = scope[kind]
    if (name !== undefined && !(await knownNames(db, kind)).includes(name))
      throw new HttpError(404, `There is no such ${kind}: ${name}.`)
  }
}

async function fortnight(db: Store, filter: Filter): Promise<DayCounts[]> {
  const { from } = previousRange(filter)
  const counts = await countRuns(db, { ...filter, from }, ['day', 'verdict', 'fault'])
  return Array.from({ length: filter.to - from + 1 }, (_, i) => ({
    date: isoDate(from + i),
    verdicts: figuresOf(counts.filter(({ day }) => day === from + i)).verdicts,
  }))
}

async function places(db: Store, filter: Filter, by: PlaceKind): Promise<NamedFigures[]> {
  return (await figuresBy(db, filter, by)).map(({ key, ...figures }) => ({ name: key, ...figures }))
}

/**
 * Asks the dashboard's own queries about the week's days. Its findings are those that stood when it ended. Its figures and
 * catches take later labels too, since the owner reviews a week's fires on the Monday after it.
 */
export async function buildReport(db: Store, week: Week, scope: ReportScope, now: number): Promise<Report> {
  await checkScope(db, scope)
  const { repo, persona, agent } = scope
  const { end } = spanOf(week, db.zone)
  const filter: Filter = { from: week.from, to: week.to, repo, persona, agent }
  const asItStood = { ...filter, labelledBefore: end }
  const findings = await findingsAsOf(db, asItStood, now, end)
  const gates = await listGates(db, filter)
  return {
    week: week.name,
    from: isoDate(week.from),
    to: isoDate(week.to),
    zone: db.zone,
    complete: dayOf(now, db.zone) > week.to,
    generatedAt: new Date(now).toISOString(),
    repo: repo ?? null,
    persona: persona ?? null,
    agent: agent ?? null,
    findings: findings.open,
    dismissed: findings.dismissed,
    totals: await totalFigures(db, filter),
    previous: await totalFigures(db, { ...filter, ...previousRange(week) }),
    days: await fortnight(db, filter),
    gates,
    catches: await notableCatches(db, filter, gates, [...findings.open, ...findings.dismissed]),
    changes: await findingChanges(db, asItStood, now),
    flags: await weekFlags(db, filter, gates),
    bypasses: await weekBypasses(db, filter),
    pauses: await weekPauses(db, filter, end),
    repos: await places(db, filter, 'repo'),
    personas: await places(db, filter, 'persona'),
    agents: await places(db, filter, 'agent'),
  }
}
