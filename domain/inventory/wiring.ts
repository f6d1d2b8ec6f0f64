import { uniq } from 'es-toolkit'
import { DEFAULT_AGENT, type HookSource } from '@/core/vocabulary'
import type { Remark } from '@/core/wire/inventory-findings'
import type { Gate } from '../gates/gate'

/** A handler as one repo wires it, or once did. */
export interface Wiring {
  gate: Gate
  repo: string
  /** As the settings name it, which for a gate that agents share may not be the gate's. */
  event: string
  command: string
  /** The agents that run it. The first is the one whose file it is in: Copilot also runs a repo's Claude settings. */
  agents: string[]
  source: HookSource
  matcher: string | null
  condition: string | null
  file: string
  line: number
  script: string | null
  version: string
  async: boolean
  wrapped: boolean
  obstacle: string | null
  stoppedBy: string | null
  changedAt: number
  since: number
  until: number | null
  /** Whether it came after the repo's first scan. */
  added: boolean
}

export interface Exemption {
  gateId: number
  repo: string
  reason: string
  madeAt: number
}

/** What `doctor` said of a repo, from the first scan that showed it until the first that did not. */
export type FleetRemark = Omit<Remark, 'gate'> & { repo: string; gate: Gate | null; since: number; until?: number }

/** The settings of the scanned repos at the end of a range. */
export interface Fleet {
  /** Sorted. Folders outside git that have no hooks of their own are not among them. */
  repos: string[]
  wirings: Wiring[]
  /** Those that ended within the range. */
  removed: Wiring[]
  /** Those that ended before it. */
  removedEarlier: Wiring[]
  /** When each repo was first scanned, on each of its machines. */
  firstScans: { repo: string; firstAt: number }[]
  remarks: FleetRemark[]
  /** The remarks that ended within the range. */
  mended: FleetRemark[]
  exemptions: Exemption[]
}

/** Frontmatter hooks apply only while their agent or skill is active. */
export function isAlwaysOn({ source }: Wiring): boolean {
  return source !== 'agent' && source !== 'skill'
}

/** Only Claude Code's transcripts are read, so another agent's hook leaves no trace until it is wrapped. */
export function showsInTranscripts({ agents }: Wiring): boolean {
  return agents.includes(DEFAULT_AGENT)
}

/** The one gate that all the items concern, if there is one. */
export function soleGate(items: { gate: Gate | null }[]): { gate: string | null; gateId: number | null } {
  const gate = uniq(items.map((item) => item.gate?.id)).length === 1 ? items[0]?.gate : null
  return { gate: gate?.name ?? null, gateId: gate?.id ?? null }
}

export function narrowFleet(fleet: Fleet, isInView: (repo: string) => boolean): Fleet {
  const keep = <Item extends { repo: string }>(items: Item[]) => items.filter(({ repo }) => isInView(repo))
  const { repos, wirings, removed, remarks, mended, exemptions } = fleet
  return {
    ...fleet,
    repos: repos.filter(isInView),
    wirings: keep(wirings),
    removed: keep(removed),
    remarks: keep(remarks),
    mended: keep(mended),
    exemptions: keep(exemptions),
  }
}

/** One without `since` is as old as its scan. */
export type StoredRemark = Remark & { handlerId: number | null; since?: number; until?: number }

const MOST_MENDED = 200

/** The remarks of a scan made at `at`, dated by the scan before it, and then those that have ended, latest first. */
export function datedRemarks(
  remarks: readonly StoredRemark[],
  at: number,
  last?: { remarks: string; scannedAt: number },
): StoredRemark[] {
  const identityOf = ({ kind, severity, message, fix, handlerId }: StoredRemark): string =>
    JSON.stringify([kind, severity, message, fix, handlerId])
  const before = (JSON.parse(last?.remarks ?? '[]') as StoredRemark[]).map((each) => ({
    since: last?.scannedAt,
    ...each,
  }))
  const wereOpen = before.filter(({ until }) => until === undefined)
  const began = new Map(wereOpen.map((each) => [identityOf(each), each.since]))
  const standing = new Set(remarks.map(identityOf))
  const mended = [
    ...wereOpen.filter((each) => !standing.has(identityOf(each))).map((each) => ({ ...each, until: at })),
    ...before.filter(({ until }) => until !== undefined),
  ]
  const open = remarks.map((each) => ({ ...each, since: began.get(identityOf(each)) ?? at }))
  return [...open, ...mended.slice(0, MOST_MENDED)]
}
