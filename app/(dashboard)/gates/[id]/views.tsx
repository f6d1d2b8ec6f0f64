import { type FC, type ReactNode, Suspense } from 'react'
import { FindingList } from '@/components/findings/finding-list'
import { FlagList } from '@/components/flags/flag-list'
import { Card, NoteCard } from '@/components/ui/card'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { failuresOf } from '@/domain/figures'
import { changesOf } from '@/domain/gates/deployments'
import { listFlags } from '@/server/read/flags/flags'
import { isMod } from '@/server/store/gates'
import { LatestRuns } from '../../_health/latest-runs'
import { Spells } from '../../_health/spells'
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

/** A tab of the gate's screen. */
interface View {
  name: string
  /** Its name in the address. */
  view?: string
  panels: FC<PanelProps>[]
}

async function FlagsPanel({ db, gate, status }: PanelProps & { status?: 'open' }): Promise<ReactNode> {
  const flags = (await listFlags(db, { gateIds: [gate.id] })).filter((flag) => (status ?? flag.status) === flag.status)
  return (
    flags.length > 0 && (
      <Card title={status ? 'Open flags' : 'Flags'} flush>
        <FlagList flags={flags} />
      </Card>
    )
  )
}

function mostTelling(gate: PanelProps['gate']): 'fires' | 'failures' | 'runs' {
  return gate.fires > 0 ? 'fires' : failuresOf(gate) > 0 ? 'failures' : 'runs'
}

function SummaryPanel(props: PanelProps): ReactNode {
  const { gate, findings } = props
  return (
    <>
      <Spells {...props} />
      {findings.open.length + findings.dismissed.length > 0 && <FindingList findings={findings} gateId={gate.id} />}
      <FireRatePanel {...props} />
      <FlagsPanel {...props} status="open" />
      {gate.runs > gate.estimated && <LatestRuns {...props} of={mostTelling(gate)} />}
    </>
  )
}

function BreakdownPanel(props: PanelProps): ReactNode {
  if (props.gate.runs === 0) return <NoteCard>It did not run in this range.</NoteCard>
  const loading = <div role="status" aria-label="Loading" className="h-screen rounded-xl border bg-surface" />
  return (
    <>
      <NotesPanel {...props} />
      <StopChainsPanel {...props} />
      <SplitsPanel {...props} />
      {props.gate.name !== UNATTRIBUTED && (
        <Suspense fallback={loading}>
          <CostPanel {...props} />
        </Suspense>
      )}
    </>
  )
}

export const SUMMARY: View = { name: 'Summary', panels: [SummaryPanel] }
const BREAKDOWN: View = { name: 'Breakdown', view: 'breakdown', panels: [BreakdownPanel] }
const REVIEW: View = { name: 'Review', view: 'review', panels: [ReviewPanel, FlagsPanel] }
const CHANGES: View = { name: 'Changes', view: 'changes', panels: [ChangesPanel] }
const TESTS: View = { name: 'Tests', view: 'tests', panels: [TestsPanel] }
const SETUP: View = { name: 'Wiring and script', view: 'setup', panels: [WiringPanel, ScriptPanel] }

/** The tabs that this gate has, whatever the filter. */
export async function viewsOf({ db, gate, deployments }: PanelProps): Promise<View[]> {
  if (gate.name === UNATTRIBUTED) return [SUMMARY, BREAKDOWN]
  const changes = changesOf(deployments).length > 0 ? [CHANGES] : []
  const tests = (await isMod(db, gate.id)) ? [] : [TESTS]
  return [SUMMARY, BREAKDOWN, REVIEW, ...changes, ...tests, SETUP]
}
