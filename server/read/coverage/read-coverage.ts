import { partition, uniq } from 'es-toolkit'
import { parseModCommand } from '@/core/mod-command'
import { STARTER_GATES } from '@/core/starter-gates'
import { DEFAULT_AGENT, UNATTRIBUTED } from '@/core/vocabulary'
import type { Coverage } from '@/domain/coverage/coverage'
import {
  type AgentFacts,
  agentMatrix,
  type Matrix,
  type MatrixFacts,
  personaMatrix,
  repoMatrix,
} from '@/domain/coverage/matrix'
import { sideDoors } from '@/domain/coverage/side-doors'
import { unguardedActivity } from '@/domain/coverage/unguarded'
import type { Filter } from '@/domain/filter'
import type { Trouble } from '@/domain/findings/gate-health'
import { gapsIn } from '@/domain/findings/rules/coverage-gap'
import { reposOf } from '@/domain/format'
import { narrowFleet } from '@/domain/inventory/wiring'
import { gapStep } from '@/domain/remedies/finding-step'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { whereaboutsIn } from '../findings/commands'
import { gatesByHealth } from '../findings/gate-healths'
import { listLeftBehind } from '../findings/left-behind'
import { agentsInUse, listLeaks } from '../findings/portability-findings'
import { runFindings } from '../findings/run-findings'
import { readFleet } from '../inventory/read-fleet'
import { silentGates } from '../inventory/silent-gates'
import { repoTest, workplaces } from '../inventory/workplaces'
import { readCautions } from '../review/cautions'
import { activityIn, findBlindSpots } from './activity'
import { refusedEdits } from './guard-fires'

async function troublesIn(db: Store, filter: Filter, now: number): Promise<Trouble[]> {
  return (await gatesByHealth(db, filter, now)).flatMap(({ troubles }) => troubles)
}

async function readAgentMatrix(db: Store, filter: Filter, now: number, facts: MatrixFacts): Promise<Matrix | null> {
  const inUse = await agentsInUse(db, filter)
  if (inUse.length < 2) return null
  const agents: AgentFacts[] = []
  for (const agent of inUse.filter((each) => (filter.agent ?? each) === each)) {
    const counts = await countRuns(db, { ...filter, agent }, ['gateId'])
    const recorded = counts.map(({ gateId, runs, estimated }) => ({ gateId, runs: runs - estimated }))
    // Silence shows in transcripts, which only the default agent has here.
    const silent = facts.findings.filter(({ kind }) => kind === 'silent' && agent === DEFAULT_AGENT)
    agents.push({
      agent,
      recorded,
      troubles: await troublesIn(db, { ...filter, agent }, now),
      findings: [...(await runFindings(db, { ...filter, agent }, now)), ...silent],
    })
  }
  return agentMatrix(facts, agents, await listLeaks(db, filter))
}

export async function readCoverage(db: Store, filter: Filter, now: number): Promise<Coverage> {
  const fleet = await readFleet(db, filter)
  const where = await whereaboutsIn(db, filter)
  const isInView = await repoTest(db, filter)
  const view = narrowFleet(fleet, isInView)
  const counts = await rememberByGate(db, ['runs by workplace', filter], undefined, (gateIds) =>
    countRuns(db, { ...filter, gateIds }, ['gateId', 'repo', 'persona']),
  )
  const silences = await silentGates(db, filter, now)
  const facts = {
    fleet,
    gates: (await allGates(db)).filter(({ archived, name }) => !archived && name !== UNATTRIBUTED),
    recorded: counts.map((count) => ({ ...count, runs: count.runs - count.estimated })).filter(({ runs }) => runs > 0),
    troubles: await troublesIn(db, filter, now),
    leftBehind: await listLeftBehind(db, filter),
    findings: [
      ...(await runFindings(db, filter, now)),
      ...silences.map(({ gateId, repo }) => ({ kind: 'silent' as const, gateId, repos: [repo] })),
    ],
  }
  const declared = await workplaces(db, filter)
  const gaps = gapsIn(fleet, isInView)
  const starters = facts.gates.filter((gate) => STARTER_GATES.some(({ name }) => name === gate.name))
  const cautions = await readCautions(db, filter, [...gaps.map(({ gate }) => gate.id), ...starters.map(({ id }) => id)])
  const activity = await activityIn(db, filter)
  const [mods, hooks] = partition(
    view.wirings.filter(({ stoppedBy }) => !stoppedBy),
    ({ command }) => parseModCommand(command) !== null,
  )
  return {
    byRepo: repoMatrix(facts, uniq([...view.repos, ...reposOf(counts)]).sort()),
    // In a wide fleet it is the dearest part, and few screens show it.
    get byPersona() {
      return personaMatrix(facts, [...declared, ...counts])
    },
    byAgent: await readAgentMatrix(db, filter, now, { ...facts, fleet: view }),
    scanned: view.repos.length,
    hasActivity: activity.length > 0,
    gaps: gaps.map((gap) => {
      const caution = (gap.lacking.length > 0 && cautions.get(gap.gate.id)) || null
      return { ...gap, caution, command: caution ? null : gapStep(gap.gate.id, gap.lacking, where) }
    }),
    heldBack: starters.filter(({ id }) => cautions.has(id)).map(({ name }) => name),
    unguarded: unguardedActivity(view, activity),
    sideDoors: activity.some(({ kind }) => kind === 'shell-write')
      ? sideDoors(view, activity, await refusedEdits(db, view))
      : [],
    blindSpots: await findBlindSpots(db, view, filter),
    unwrapped: hooks.filter(({ wrapped }) => !wrapped),
    mods,
  }
}
