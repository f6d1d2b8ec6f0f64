import { sumBy, uniq, uniqBy } from 'es-toolkit'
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
  'paused or on trial',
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

export type PlacedCell = Cell & { column: string }

export interface MatrixRow {
  gate: Gate
  /** The cells in which it is wired. In a wide fleet they are few. */
  wired: PlacedCell[]
  /** One for each column. They are worked out when asked for. */
  readonly cells: Cell[]
}

export interface Matrix {
  columns: string[]
  /** The most widely wired first. */
  rows: MatrixRow[]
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
  return matrixOf(
    facts,
    repos,
    (repo) => [repo],
    (cellIn, repo) => cellIn(repo),
  )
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
    if (trouble) return cell(trouble.state, trouble.detail)
    return runs > 0
      ? cell('working', `${plural(runs, 'run')}.`)
      : cell('not observed', 'Wired, with no run in this range.')
  }
  const byName = new Map(agents.map((facts) => [facts.agent, facts]))
  const columns = [...byName.keys()]
  const rows = gates.map((gate) =>
    rowOf(gate, columns, columns, (agent) => cellOf(gate, byName.get(agent) as AgentFacts)),
  )
  return { columns, rows: rows.filter(({ wired }) => wired.length > 0).sort(widestFirst) }
}

/** A persona's cell is the worst among the repos where it works. */
export function personaMatrix(facts: MatrixFacts, workplaces: Workplace[]): Matrix {
  const distinct = uniqBy(workplaces, ({ repo, persona }) => JSON.stringify([repo, persona]))
  const byPersona = new Map([...groupBy(distinct, ({ persona }) => persona)].map(([name, own]) => [name, reposOf(own)]))
  const byRepo = groupBy(distinct, ({ repo }) => repo)
  const personasIn = (repo: string): string[] => byRepo.get(repo)?.map(({ persona }) => persona) ?? []
  return matrixOf(facts, [...byPersona.keys()].sort(), personasIn, (cellIn, persona) => {
    const cells = (byPersona.get(persona) ?? []).map((repo) => ({ repo, ...cellIn(repo, persona) }))
    // Having run in one repo, the gate is observed for this persona, even if another repo had nothing for it.
    const isSeen = cells.some(({ state }) => state === 'working')
    const [worst] = cells
      .filter(({ state }) => !isSeen || state !== 'not observed')
      .sort((a, b) => rankOf(a) - rankOf(b))
    const lacking = reposOf(cells.filter(({ state }) => state === 'absent'))
    if (!worst || lacking.length === cells.length) return cell('absent', `Not wired in ${formatNames(lacking)}.`)
    const detail = `${worst.repo}: ${worst.detail}`
    if (lacking.length === 0) return { ...worst, detail }
    const share = `${cells.length - lacking.length}/${cells.length}`
    return { ...worst, share, detail: `${detail} Not wired in ${formatNames(lacking)}.` }
  })
}

type CellIn = (repo: string, persona?: string) => Cell

/** `likely` are the columns in which the gate may be wired. */
function rowOf(gate: Gate, columns: string[], likely: string[], cellAt: (column: string) => Cell): MatrixRow {
  return {
    gate,
    wired: likely.map((column) => ({ column, ...cellAt(column) })).filter(({ isWired }) => isWired),
    get cells() {
      return columns.map(cellAt)
    },
  }
}

function widestFirst(a: MatrixRow, b: MatrixRow): number {
  return b.wired.length - a.wired.length
}

function matrixOf(
  facts: MatrixFacts,
  columns: string[],
  columnsOf: (repo: string) => string[],
  cellOf: (cellIn: CellIn, column: string) => Cell,
): Matrix {
  const wirings = groupBy(facts.fleet.wirings, ({ gate }) => gate.id)
  const recorded = groupBy(facts.recorded, ({ gateId }) => gateId)
  const [shown, scanned] = [new Set(columns), new Set(facts.fleet.repos)]
  const rows = facts.gates
    .filter(({ id }) => wirings.has(id) || recorded.has(id))
    .map((gate) => {
      const [wiredIn, ranIn] = [wirings.get(gate.id) ?? [], recorded.get(gate.id) ?? []]
      const cellIn = gateCells(gate, wiredIn, ranIn, scanned, facts)
      const likely = uniq(reposOf([...wiredIn, ...ranIn]).flatMap(columnsOf)).filter((column) => shown.has(column))
      return rowOf(gate, columns, likely.sort(), (column) => cellOf(cellIn, column))
    })
  return { columns, rows: rows.sort(widestFirst) }
}

function rankOf({ state }: Cell): number {
  return CELL_STATES.indexOf(state)
}

/** The cells of a row that need a look, worst first. */
export function exceptionsOf({ wired }: MatrixRow): PlacedCell[] {
  return wired
    .filter(({ state }) => state !== 'working' && state !== 'not observed')
    .sort((a, b) => rankOf(a) - rankOf(b))
}

/** The rows with the worst exception first, and then those with the most. */
export function worstFirst(rows: readonly MatrixRow[]): MatrixRow[] {
  const ranked = rows.map((row) => {
    const exceptions = exceptionsOf(row)
    return { row, rank: exceptions[0] ? rankOf(exceptions[0]) : CELL_STATES.length, count: exceptions.length }
  })
  return ranked.sort((a, b) => a.rank - b.rank || b.count - a.count).map(({ row }) => row)
}

function gateCells(
  gate: Gate,
  wirings: Wiring[],
  recorded: MatrixFacts['recorded'],
  scanned: Set<string>,
  { fleet, findings, troubles, leftBehind }: MatrixFacts,
): CellIn {
  const wiringsIn = groupBy(wirings, ({ repo }) => repo)
  const runsIn = groupBy(recorded, ({ repo }) => repo)
  const troubled = leftBehind.filter(({ gateId }) => gateId === gate.id)
  // However many repos have it, a version with a known trouble is not the one to follow.
  const usual = usualVersion(wirings.filter((wiring) => !troubled.some(({ version }) => version === wiring.version)))
  const own = findings.filter(({ gateId }) => gateId === gate.id)
  const standing = troubles.filter(({ gateId }) => gateId === gate.id)
  const removed = fleet.removed.filter((old) => old.gate.id === gate.id)
  return (repo, persona) => {
    const here = wiringsIn.get(repo) ?? []
    const runs = sumBy(runsIn.get(repo) ?? [], (count) =>
      (persona ?? count.persona) === count.persona ? count.runs : 0,
    )
    const found = own.filter(({ repos }) => repos.includes(repo)).map(({ kind }) => kind)
    const cause =
      here.find(({ stoppedBy }) => stoppedBy)?.stoppedBy ?? found.find((kind) => definitionOf(kind).breaksGate)
    if (here.length === 0) {
      if (removed.some((old) => old.repo === repo)) return cell('absent', 'It was removed.')
      if (runs === 0 && scanned.has(repo)) return cell('absent', 'Not wired.')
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
    if (trouble) return cell(trouble.state, trouble.detail)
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
