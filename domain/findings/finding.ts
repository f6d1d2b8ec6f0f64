import type { FindingDefinition } from '@/core/finding-definition'
import { SEVERITIES, type Severity } from '@/core/vocabulary'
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
  /** Where to see it. The screen's filter is added to each link that does not set its own. */
  evidence: { label: string; href: string }[]
  /** The names of the repos that it concerns. */
  repos: string[]
  /** How many runs or places it touches, which ranks it among findings of its severity. */
  harm: number
  /** How bad it is, as a count or a rate. Once dismissed, it returns if this grows by half. */
  level: number
}

/** What a rule says of one case. */
export type FindingDetails<Grade extends Severity = Severity> = Pick<
  Finding,
  'message' | 'fix' | 'evidence' | 'harm' | 'level'
> &
  Partial<Pick<Finding, 'key' | 'repos'>> & { severity?: Grade }

export function findingOf<Grade extends Severity>(
  { kind, severities }: FindingDefinition<FindingKind, Grade>,
  gate: { id: number; name: string } | null,
  remark: FindingDetails<NoInfer<Grade>>,
): Finding {
  const key = gate ? `${kind}:${gate.id}` : kind
  return {
    key,
    kind,
    severity: severities[0],
    gate: gate?.name ?? null,
    gateId: gate?.id ?? null,
    repos: [],
    ...remark,
  }
}

export interface Dismissal {
  key: string
  reason: string
  severity: string
  level: number
  dismissedAt: number
}

export interface Findings {
  open: Finding[]
  dismissed: (Finding & { dismissal: Dismissal })[]
}

const WORSE_BY = 1.5

function rank(severity: string): number {
  return SEVERITIES.indexOf(severity as Severity)
}

export function byHarm(a: Finding, b: Finding): number {
  return rank(a.severity) - rank(b.severity) || b.harm - a.harm || a.key.localeCompare(b.key)
}

export function gotWorse(finding: Finding, dismissal: Dismissal): boolean {
  return (
    rank(finding.severity) < rank(dismissal.severity) ||
    (finding.level > dismissal.level && finding.level >= dismissal.level * WORSE_BY)
  )
}
