import type { ReactNode } from 'react'
import { FindingList } from '@/components/findings/finding-list'
import { QueueOffer } from '@/components/review/queue-offer'
import { type GateRow, GateTable } from '@/components/tables/gate-table'
import { gatePage } from '@/components/tables/table-pages'
import { Card, NoteCard } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import type { ListPage } from '@/components/ui/list-page'
import type { Filter } from '@/domain/filter'
import type { JudgedGate } from '@/domain/findings/gate-health'
import { formatRange } from '@/domain/format'
import { unreviewedOf } from '@/domain/gates/review-queue'
import { gatesByHealth } from '@/server/read/findings/gate-healths'
import { listFindings } from '@/server/read/findings/list-findings'
import { listPeriods } from '@/server/read/modes/periods'
import { sparklinesBy } from '@/server/read/runs/figures'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import type { ScreenContext } from '../screen'
import { Lead } from './lead'
import { Spells } from './spells'
import { Welcome } from './welcome'

async function gateRows(db: Store, filter: Filter, gates: JudgedGate[]): Promise<ListPage<GateRow>> {
  const { rows, state } = gatePage(gates)
  const shown = { ...filter, gateIds: rows.map(({ id }) => id).sort() }
  const sparklines = await rememberAwhile(db, ['sparklines', shown], () => sparklinesBy(db, shown, 'gateId'))
  const drawn = rows.map(({ troubles: _, ...gate }) => ({
    ...gate,
    // Its days would show zeros that its fires may belie.
    sparkline: gate.unattributed > 0 ? [] : (sparklines.get(gate.id) ?? []),
  }))
  return { rows: drawn, state }
}

/** "What needs me?", for everything or for one repo or persona. */
export async function Health({ db, filter, now }: Pick<ScreenContext, 'db' | 'filter' | 'now'>): Promise<ReactNode> {
  const findings = await listFindings(db, filter, now)
  const gates = await gatesByHealth(db, filter, now)
  const hasRuns = gates.some(({ runs }) => runs > 0)
  // Where nothing ran, "no errors" would be a clean bill of health that nothing backs.
  const needs = (hasRuns || findings.open.length + findings.dismissed.length > 0) && <FindingList findings={findings} />
  if ((await allGates(db)).length === 0) {
    return (
      <>
        {needs}
        <Welcome />
      </>
    )
  }
  return (
    <>
      {hasRuns ? (
        <Lead db={db} filter={filter} />
      ) : (
        <NoteCard>
          No gate ran in this range{(await listPeriods(db, filter)).length > 0 && ' with any effect'}. Try a longer one,
          or clear a filter.
        </NoteCard>
      )}
      <QueueOffer {...unreviewedOf(gates)} />
      {needs}
      <Spells db={db} filter={filter} now={now} />
      {gates.length > 0 && (
        <Card title="Gates" hint={formatRange(filter)} action={<ExportMenu table="gates" />} flush>
          <GateTable page={await gateRows(db, filter, gates)} />
        </Card>
      )}
    </>
  )
}
