import type { FindingDefinition } from '@/core/finding-definition'
import { SEVERITIES, type Severity } from '@/core/vocabulary'
import type { NextStep } from '../next-step'
import type { Sighting } from './episode'
import type { FindingKind } from './kinds'

export interface Finding {
  /** Names the cause, and stays the same for as long as the cause does. One cause in many repos has one key. */
  key: string
  kind: FindingKind
  severity: Severity
  /** The gate's name. */
  gate: string | null
  gateId: number | null
  /** What is wrong, with its figures. The gate's name is shown before it. Backticks mark code. */
  message: string
  fix: string
  /** The part of the fix that would give the gate more to do. It is held back until the gate has earned that. */
  extension?: string
  /** Where to see it. The screen's filter is added to each link that does not set its own. */
  evidence: { label: string; href: string }[]
  /** The names of the repos that it concerns. */
  repos: string[]
  /** How many runs or places show it, which ranks it among findings of its severity. */
  harm: number
  /** How bad it is, as a count or a rate. Once dismissed, it returns if this grows by half. */
  level: number
  /** Where and when its evidence lies. Without these it holds in each of its repos, for as long as the server sees it. */
  sightings?: Sighting[]
  /** Where something else than a dismissal of the finding has set it aside. */
  dismissal?: Dismissal
  /** Whether `doctor --fix` mends it. */
  fixable?: boolean
  /** The repos that have replaced the version that it is about. */
  movedOn?: string[]
}

/** What a rule says of one case. Its `level` is by default its `harm`. */
export interface FindingDetails<Grade extends Severity = Severity>
  extends Pick<Finding, 'message' | 'fix' | 'evidence' | 'harm'>,
    Partial<Pick<Finding, 'key' | 'level' | 'repos' | 'sightings' | 'dismissal' | 'extension' | 'movedOn'>> {
  severity?: Grade
}

export const levelOf = ({ harm, level = harm }: FindingDetails): number => level

export function findingOf<Grade extends Severity>(
  { kind, severities }: FindingDefinition<FindingKind, Grade>,
  gate: { id: number; name: string } | null,
  remark: FindingDetails<NoInfer<Grade>>,
): Finding {
  return {
    key: gate ? `${kind}:${gate.id}` : kind,
    kind,
    severity: severities[0],
    gate: gate?.name ?? null,
    gateId: gate?.id ?? null,
    repos: [],
    ...remark,
    level: levelOf(remark),
  }
}

export interface Dismissal {
  key: string
  reason: string
  severity: string
  level: number
  dismissedAt: number
}

/** `since` is when its first evidence is from, in ISO 8601, or null where that has no date. */
export type ListedFinding = Omit<Finding, 'sightings'> & { since: string | null; command?: NextStep | null }

export interface Findings {
  open: ListedFinding[]
  dismissed: (ListedFinding & { dismissal: Dismissal })[]
}

/** The gravest has the lowest. */
export function severityRank(severity: string): number {
  return SEVERITIES.indexOf(severity as Severity)
}

export function byHarm(a: Finding, b: Finding): number {
  return severityRank(a.severity) - severityRank(b.severity) || b.harm - a.harm || a.key.localeCompare(b.key)
}
