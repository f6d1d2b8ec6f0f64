import { notFound } from 'next/navigation'
import { FindingList } from '@/components/findings/finding-list'
import { GateHealth } from '@/components/gates/gate-health'
import { FilterBar } from '@/components/shell/filter-bar'
import { PageHeader } from '@/components/shell/page-header'
import { Streamed } from '@/components/ui/streamed'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { healthOf } from '@/domain/findings/gate-health'
import { parseId } from '@/server/edges/http/path-id'
import { listFindings } from '@/server/read/findings/list-findings'
import { listDeployments } from '@/server/read/gates/deployments'
import { listGates } from '@/server/read/gates/list-gates'
import { BlockHistory } from '../../_health/block-history'
import { screen } from '../../screen'
import { ActionsPanel } from './panels/actions'
import { ChangesPanel } from './panels/changes'
import { CostPanel } from './panels/cost'
import { FireRatePanel } from './panels/fire-rate'
import { NotesPanel } from './panels/notes'
import type { PanelProps } from './panels/panel'
import { ReviewPanel } from './panels/review'
import { ScriptPanel } from './panels/script'
import { SplitsPanel } from './panels/splits'
import { StopChainsPanel } from './panels/stop-chains'
import { TestsPanel } from './panels/tests'
import { WiringPanel } from './panels/wiring'

export default screen<{ id: string }>(async ({ db, path, filter: screenFilter, now }) => {
  const gateId = parseId(path.id) ?? notFound()
  const filter: PanelProps['filter'] = { ...screenFilter, gateIds: [gateId] }
  const gate = (await listGates(db, filter))[0] ?? notFound()
  const deployments = await listDeployments(db, { gateId })
  const findings = await listFindings(db, screenFilter, now, gateId)
  const panel = { db, gate, filter, now }
  const isGate = gate.name !== UNATTRIBUTED

  const subtitle = (
    <>
      <div className="flex flex-wrap items-center gap-x-2">
        {gate.event} · {gate.role} ·{' '}
        {gate.archived ? 'archived' : <GateHealth health={healthOf(gate, findings.open, findings.dismissed)} />}
      </div>
      {gate.description && <p className="mt-1">{gate.description}</p>}
    </>
  )
  const controls = (
    <div className="flex flex-wrap gap-2 max-sm:w-full">
      {isGate && <ActionsPanel {...panel} />}
      <FilterBar />
    </div>
  )
  return (
    <>
      <PageHeader title={gate.name} subtitle={subtitle} controls={controls} />
      {findings.open.length + findings.dismissed.length > 0 && <FindingList findings={findings} gateId={gateId} />}
      <FireRatePanel {...panel} deployments={deployments} />
      <ChangesPanel {...panel} deployments={deployments} />
      <ReviewPanel {...panel} />
      <Streamed>
        <NotesPanel {...panel} />
        <StopChainsPanel {...panel} />
        <SplitsPanel {...panel} />
        {isGate && <CostPanel {...panel} />}
        {isGate && <TestsPanel {...panel} />}
        <ScriptPanel {...panel} deployments={deployments} />
        <WiringPanel {...panel} />
        <BlockHistory
          db={db}
          filter={screenFilter}
          gateId={gateId}
          anyFire={gate.fires > 0 && gate.verdicts.block + gate.verdicts.halt === 0}
        />
      </Streamed>
    </>
  )
})
