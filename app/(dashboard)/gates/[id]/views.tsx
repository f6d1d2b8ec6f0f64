import { type ReactNode, Suspense } from 'react'
import { FindingList } from '@/components/findings/finding-list'
import { FlagList } from '@/components/flags/flag-list'
import { Card, NoteCard } from '@/components/ui/card'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { failuresOf } from '@/domain/figures'
import type { Findings } from '@/domain/findings/finding'
import { changesOf, type Deployment } from '@/domain/gates/deployments'
import { listFlags } from '@/server/read/flags/flags'
import { isMod } from '@/server/store/gates'
import { LatestRuns } from '../../_health/latest-runs'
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

type Facts = PanelProps & { deployments: Deployment[]; findings: Findings }

/** A tab of the gate's screen. */
interface View {
  name: string
  /** Its name in the address. */
  view?: string
  draw(facts: Facts): ReactNode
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

function mostTelling(gate: Facts['gate']): 'fires' | 'failures' | 'runs' {
  return gate.fires > 0 ? 'fires' : failuresOf(gate) > 0 ? 'failures' : 'runs'
}

export const SUMMARY: View = {
  name: 'Summary',
  draw: ({ findings, ...facts }) => (
    <>
      {findings.open.length + findings.dismissed.length > 0 && (
        <FindingList findings={findings} gateId={facts.gate.id} />
      )}
      <FireRatePanel {...facts} />
      <FlagsPanel {...facts} status="open" />
      {facts.gate.runs > facts.gate.estimated && <LatestRuns {...facts} of={mostTelling(facts.gate)} />}
    </>
  ),
}

const BREAKDOWN: View = {
  name: 'Breakdown',
  view: 'breakdown',
  draw: (facts) =>
    facts.gate.runs === 0 ? (
      <NoteCard>It did not run in this range.</NoteCard>
    ) : (
      <>
        <NotesPanel {...facts} />
        <StopChainsPanel {...facts} />
        <SplitsPanel {...facts} />
        {facts.gate.name !== UNATTRIBUTED && (
          <Suspense
            fallback={<div role="status" aria-label="Loading" className="h-screen rounded-xl border bg-surface" />}
          >
            <CostPanel {...facts} />
          </Suspense>
        )}
      </>
    ),
}

const REVIEW: View = {
  name: 'Review',
  view: 'review',
  draw: (facts) => (
    <>
      <ReviewPanel {...facts} />
      <FlagsPanel {...facts} />
    </>
  ),
}

const CHANGES: View = { name: 'Changes', view: 'changes', draw: (facts) => <ChangesPanel {...facts} /> }

const TESTS: View = { name: 'Tests', view: 'tests', draw: (facts) => <TestsPanel {...facts} /> }

const SETUP: View = {
  name: 'Wiring and script',
  view: 'setup',
  draw: (facts) => (
    <>
      <WiringPanel {...facts} />
      <ScriptPanel {...facts} />
    </>
  ),
}

/** The tabs that this gate has, whatever the filter. */
export async function viewsOf({ db, gate, deployments }: Facts): Promise<View[]> {
  if (gate.name === UNATTRIBUTED) return [SUMMARY, BREAKDOWN]
  const changes = changesOf(deployments).length > 0 ? [CHANGES] : []
  const tests = (await isMod(db, gate.id)) ? [] : [TESTS]
  return [SUMMARY, BREAKDOWN, REVIEW, ...changes, ...tests, SETUP]
}
