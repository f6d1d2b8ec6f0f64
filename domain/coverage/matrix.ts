import { sumBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { agentLabel } from '@/core/vocabulary'
import type { Finding } from '../findings/finding'
import type { Trouble } from '../findings/gate-health'
import { definitionOf } from '../findings/kinds'
import type { Leak } from '../findings/leaks'
import { formatNames, plural, reposOf } from '../format'
import type { Gate } from '../gates/gate'
import type { LeftBehind } from '../gates/left-behind'
import type { Fleet, Wiring } from '../inventory/wiring'

/** Worst first. */
const CELL_STATES = [
  'broken',
  'leaks',
  'silent',
  'left behind',
  'has a finding',
  'another version',
  'not observed',
  'working',
  'absent',
] as const
export type CellState = (typeof CELL_STATES)[number]

const SILENCE = 'Calls matched it, and no run followed.'

export interface Workplace {
  repo: string
  persona: string
}

export interface Cell {
  state: CellState
  detail: string
  /** False where it is absent, and where nothing is known. */
  isWired: boolean
  /** Set where a persona works in some repos that have the gate and some that lack it. */
  share?: string
}

export interface Matrix {
  columns: string[]
  rows: { gate: Gate; cells: Cell[] }[]
}

export interface MatrixFacts {
  /** The whole fleet, whichever columns are shown: the usual version is the usual one everywhere. */
  fleet: Fleet
  gates: Gate[]
  /** Runs that something recorded. Estimated ones prove nothing about a gate. */
  recorded: (Workplace & { gateId: number; runs: number })[]
  findings: Pick<Finding, 'kind' | 'gateId' | 'repos'>[]
  troubles: Trouble[]
  leftBehind: LeftBehind[]
}

export function repoMatrix(facts: MatrixFacts, repos: string[]): Matrix {
  return matrixOf(facts, repos, (cellIn, repo) => cellIn(repo))
}

/** What one agent's runs and findings show. */
export interface AgentFacts extends Pick<MatrixFacts, 'findings' | 'troubles'> {
  agent: string
  recorded: { gateId: number; runs: number }[]
}

/** `fleet` is that in view. Versions are a matter of repos, and are left to its matrix. */
export function agentMatrix(
  { fleet, gates }: Pick<MatrixFacts, 'fleet' | 'gates'>,
  agents: AgentFacts[],
  leaks: Leak[],
): Matrix {
  const wirings = groupBy(fleet.wirings, ({ gate }) => gate.id)
  const cellOf = (gate: Gate, { agent, recorded, findings, troubles }: AgentFacts): Cell => {
    const here = (wirings.get(gate.id) ?? []).filter((wiring) => wiring.agents.includes(agent))
    const runs = recorded.find(({ gateId }) => gateId === gate.id)?.runs ?? 0
    const cause =
      here.find(({ stoppedBy }) => stoppedBy)?.stoppedBy ??
      findings.find(({ gateId, kind }) => gateId === gate.id && definitionOf(kind).breaksGate)?.kind
    const leak = leaks.find((each) => each.gate.id === gate.id && each.agent === agent)
    if (here.length === 0 && runs === 0) return cell('absent', `Not wired for ${agentLabel(agent)}.`)
    if (cause) return cell('broken', `Finding: ${definitionOf(cause).words}.`)
    if (findings.some(({ gateId, kind }) => gateId === gate.id && kind === 'silent')) return cell('silent', SILENCE)
    if (leak) return cell('leaks', `The answer that holds under ${agentLabel(leak.held.agent)} would be ignored.`)
    const trouble = troubles.find(({ gateId }) => gateId === gate.id)
    if (trouble) return cell('has a finding', `Finding: ${trouble.words}.`)
    return runs > 0
      ? cell('working', `${plural(runs, 'run')}.`)
      : cell('not observed', 'Wired, with no run in this range.')
  }
  const rows = gates
    .map((gate) => ({ gate, cells: agents.map((facts) => cellOf(gate, facts)) }))
    .filter(({ cells }) => wiredCount(cells) > 0)
  return {
    columns: agents.map(({ agent }) => agent),
    rows: rows.sort((a, b) => wiredCount(b.cells) - wiredCount(a.cells)),
  }
}

/** A persona's cell is the worst among the repos where it works. */
export function personaMatrix(facts: MatrixFacts, workplaces: Workplace[]): Matrix {
  const byPersona = groupBy(workplaces, ({ persona }) => persona)
  return matrixOf(facts, [...byPersona.keys()].sort(), (cellIn, persona) => {
    const cells = reposOf(byPersona.get(persona) ?? []).map((repo) => ({ repo, ...cellIn(repo, persona) }))
    const rank = ({ state }: Cell) => CELL_STATES.indexOf(state)
    // Having run in one repo, the gate is observed for this persona, even if another repo had nothing for it.
    const isSeen = cells.some(({ state }) => state === 'working')
    const [worst] = cells.filter(({ state }) => !isSeen || state !== 'not observed').sort((a, b) => rank(a) - rank(b))
    const lacking = reposOf(cells.filter(({ state }) => state === 'absent'))
    if (!worst || lacking.length === cells.length) return cell('absent', `Not wired in ${formatNames(lacking)}.`)
    const detail = `${worst.repo}: ${worst.detail}`
    if (lacking.length === 0) return { ...worst, detail }
    const share = `${cells.length - lacking.length}/${cells.length}`
    return { ...worst, share, detail: `${detail} Not wired in ${formatNames(lacking)}.` }
  })
}

type CellIn = (repo: string, persona?: string) => Cell

function matrixOf(facts: MatrixFacts, columns: string[], cellOf: (cellIn: CellIn, column: string) => Cell): Matrix {
  const wirings = groupBy(facts.fleet.wirings, ({ gate }) => gate.id)
  const recorded = groupBy(facts.recorded, ({ gateId }) => gateId)
  const rows = facts.gates
    .filter(({ id }) => wirings.has(id) || recorded.has(id))
    .map((gate) => {
      const cellIn = gateCells(gate, wirings.get(gate.id) ?? [], recorded.get(gate.id) ?? [], facts)
      return { gate, cells: columns.map((column) => cellOf(cellIn, column)) }
    })
  return { columns, rows: rows.sort((a, b) => wiredCount(b.cells) - wiredCount(a.cells)) }
}

export function wiredCount(cells: Cell[]): number {
  return cells.filter(({ isWired }) => isWired).length
}

function gateCells(
  gate: Gate,
  wirings: Wiring[],
  recorded: MatrixFacts['recorded'],
  { fleet, findings, troubles, leftBehind }: MatrixFacts,
): CellIn {
  const wiringsIn = groupBy(wirings, ({ repo }) => repo)
  const runsIn = groupBy(recorded, ({ repo }) => repo)
  const troubled = leftBehind.filter(({ gateId }) => gateId === gate.id)
  // However many repos have it, a version with a known trouble is not the one to follow.
  const usual = usualVersion(wirings.filter((wiring) => !troubled.some(({ version }) => version === wiring.version)))
  const own = findings.filter(({ gateId }) => gateId === gate.id)
  const standing = troubles.filter(({ gateId }) => gateId === gate.id)
  return (repo, persona) => {
    const here = wiringsIn.get(repo) ?? []
    const runs = sumBy(runsIn.get(repo) ?? [], (count) =>
      (persona ?? count.persona) === count.persona ? count.runs : 0,
    )
    const found = own.filter(({ repos }) => repos.includes(repo)).map(({ kind }) => kind)
    const cause =
      here.find(({ stoppedBy }) => stoppedBy)?.stoppedBy ?? found.find((kind) => definitionOf(kind).breaksGate)
    if (here.length === 0) {
      if (fleet.removed.some((old) => old.gate.id === gate.id && old.repo === repo))
        return cell('absent', 'It was removed.')
      if (runs === 0 && fleet.repos.includes(repo)) return cell('absent', 'Not wired.')
      if (runs === 0)
        return { ...cell('not observed', 'No runs, and the settings here have not been scanned.'), isWired: false }
    }
    if (cause) return cell('broken', `Finding: ${definitionOf(cause).words}.`)
    if (found.includes('silent')) return cell('silent', SILENCE)
    const behind = troubled.find(({ repos }) => repos.includes(repo))
    if (behind) {
      const replaced = behind.movedOn.length > 0 ? ` It was replaced in ${formatNames(behind.movedOn)}.` : ''
      return cell('left behind', `It runs a version that ${behind.trouble}.${replaced}`)
    }
    const trouble = standing.find(({ repos }) => repos.length === 0 || repos.includes(repo))
    if (trouble) return cell('has a finding', `Finding: ${trouble.words}.`)
    if (usual && here.length > 0 && here.every(({ version }) => version !== usual.version)) {
      return cell('another version', `It differs from the version in ${formatNames(usual.repos)}.`)
    }
    if (runs > 0) return cell('working', `${plural(runs, 'run')}.`)
    const isWrapped = here.every(({ wrapped }) => wrapped)
    return cell(
      'not observed',
      isWrapped ? 'Wired, with no run in this range.' : 'Not wrapped, and no transcript records a run.',
    )
  }
}

function cell(state: CellState, detail: string): Cell {
  return { state, detail, isWired: state !== 'absent' }
}

/** The version that most repos have or, in a tie, the newest. */
function usualVersion(wirings: Wiring[]): { version: string; repos: string[] } | undefined {
  return [...groupBy(wirings, ({ version }) => version)]
    .map(([version, same]) => ({
      version,
      repos: reposOf(same),
      at: Math.max(...uniq(same.map(({ changedAt }) => changedAt))),
    }))
    .sort((a, b) => b.repos.length - a.repos.length || b.at - a.at)[0]
}
