import { uniq } from 'es-toolkit'
import type { HookSource } from '@/core/vocabulary'
import type { Remark } from '@/core/wire/inventory-findings'
import type { Gate } from '../gates/gate'

/** A handler as one repo wires it, or once did. */
export interface Wiring {
  gate: Gate
  repo: string
  command: string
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
}

/** The settings of the scanned repos at the end of a range. */
export interface Fleet {
  /** Sorted. Folders outside git that have no hooks of their own are not among them. */
  repos: string[]
  wirings: Wiring[]
  /** Those that ended within the range. */
  removed: Wiring[]
  remarks: (Omit<Remark, 'gate'> & { repo: string; gate: Gate | null })[]
  exemptions: Exemption[]
}

/** Frontmatter hooks apply only while their agent or skill is active. */
export function isAlwaysOn({ source }: Wiring): boolean {
  return source !== 'agent' && source !== 'skill'
}

/** The one gate that all the items concern, if there is one. */
export function soleGate(items: { gate: Gate | null }[]): { gate: string | null; gateId: number | null } {
  const gate = uniq(items.map((item) => item.gate?.id)).length === 1 ? items[0]?.gate : null
  return { gate: gate?.name ?? null, gateId: gate?.id ?? null }
}

export function narrowFleet(fleet: Fleet, isInView: (repo: string) => boolean): Fleet {
  const keep = <Item extends { repo: string }>(items: Item[]) => items.filter(({ repo }) => isInView(repo))
  const { repos, wirings, removed, remarks, exemptions } = fleet
  return {
    repos: repos.filter(isInView),
    wirings: keep(wirings),
    removed: keep(removed),
    remarks: keep(remarks),
    exemptions: keep(exemptions),
  }
}

export type StoredRemark = Remark & { handlerId: number | null }
