import type { ReactNode } from 'react'
import { VerdictChart } from '@/components/charts/verdict-chart'
import { FindingList } from '@/components/findings/finding-list'
import { WeekFigures } from '@/components/overview/week-figures'
import { type GateRow, GateTable } from '@/components/tables/gate-table'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { lastDays, previousRange } from '@/domain/days'
import type { CountFilter, Filter } from '@/domain/filter'
import type { Finding, Findings } from '@/domain/findings/finding'
import { bearsOnHealth, healthOf } from '@/domain/findings/gate-health'
import { formatRange } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import { OBJECTIONS } from '@/domain/reports/report'
import { listFindings } from '@/server/read/findings/list-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { sparklinesBy, totalFigures, verdictTrend } from '@/server/read/runs/figures'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import type { ScreenContext } from '../screen'
import { Welcome } from './welcome'

/** Gates with a finding come first, in the findings' order; then the busiest. */
async function gateRows(db: Store, filter: Filter, { open, dismissed }: Findings): Promise<GateRow[]> {
  const sparklines = await sparklinesBy(db, filter, 'gateId')
  return (await listGates(db, filter))
    .filter((gate) => !gate.archived)
    .map((gate) => {
      const rank = open.findIndex((finding) => finding.gateId === gate.id && bearsOnHealth(finding, gate))
      const isOwn = (finding: Finding): boolean => finding.gateId === gate.id
      return {
        rank: rank < 0 ? open.length : rank,
        row: {
          ...gate,
          // Its days would show zeros that its fires may belie.
          sparkline: gate.unattributed > 0 ? [] : (sparklines.get(gate.id) ?? []),
          health: healthOf(gate, open.filter(isOwn), dismissed.filter(isOwn)),
        },
      }
    })
    .sort((a, b) => a.rank - b.rank || b.row.runs - a.row.runs)
    .map(({ row }) => row)
}

/** Telling gates apart takes finer rollups, so it is asked for only where some are to be left out. */
function withoutArchived(filter: Filter, gates: Gate[]): CountFilter {
  return gates.some(({ archived }) => archived) ? { ...filter, archived: false } : filter
}

/** "What needs me?", for everything or for one repo or persona. */
export async function Health({ db, filter, now }: Pick<ScreenContext, 'db' | 'filter' | 'now'>): Promise<ReactNode> {
  const findings = await listFindings(db, filter, now)
  const known = await allGates(db)
  if (known.length === 0) {
    return (
      <>
        {findings.open.length > 0 && <FindingList findings={findings} />}
        <Welcome />
      </>
    )
  }
  const week = lastDays(7, filter.to)
  const gates = await gateRows(db, filter, findings)
  const shown = withoutArchived(filter, known)
  const points = await verdictTrend(db, { ...shown, verdicts: OBJECTIONS })
  return (
    <>
      <FindingList findings={findings} />
      <Card title="The week" hint={`${formatRange(week)}, against the seven days before`}>
        <WeekFigures
          week={week}
          query={{ archived: shown.archived?.toString() }}
          now={await totalFigures(db, { ...shown, ...week })}
          before={await totalFigures(db, { ...shown, ...previousRange(week) })}
        />
        {points.some((point) => OBJECTIONS.some((verdict) => point[verdict])) && (
          <div className="mt-5 border-t pt-4">
            <h3 className="mb-1 font-medium text-muted text-xs">Objections and failures, {formatRange(filter)}</h3>
            <VerdictChart label="Objections and failures over time" points={points} verdicts={OBJECTIONS} />
          </div>
        )}
      </Card>
      <Card title="Gates" hint={formatRange(filter)} action={<ExportMenu table="gates" />} flush>
        {gates.length > 0 ? (
          <GateTable gates={gates} />
        ) : (
          <CardNote>No gate ran in this range. Try a longer one, or clear a filter.</CardNote>
        )}
      </Card>
    </>
  )
}
