import type { FindingDefinition } from '@/core/finding-definition'
import type { FleetRemark } from '../../inventory/wiring'
import type { Finding } from '../finding'
import { definitionOf } from '../kinds'

/**
 * One cause is one finding. Drops one that says only that a gate fails, where its settings say why in each repo that it
 * names; and the warning that a gate's blocks will be lost, where runs show that they were.
 */
export function withoutExplained<Each extends Finding>(findings: Each[]): Each[] {
  const explained = new Set(
    findings
      .filter(({ severity }) => severity === 'error')
      .flatMap(({ kind, gateId, repos }) => repos.map((repo) => `${definitionOf(kind).explains} ${gateId} ${repo}`)),
  )
  return findings.filter(({ kind, gateId, repos }) => {
    const { symptomOf } = definitionOf(kind)
    return !symptomOf || repos.length === 0 || !repos.every((repo) => explained.has(`${symptomOf} ${gateId} ${repo}`))
  })
}

/** When an error in a repo's settings that accounts for this kind of trouble was last mended; else 0. */
export function mendedAt(
  { symptomOf }: FindingDefinition,
  place: { gateId: number; repo: string },
  mended: readonly FleetRemark[],
): number {
  const causes = mended.filter(
    ({ kind, severity, gate, repo }) =>
      severity === 'error' &&
      gate?.id === place.gateId &&
      repo === place.repo &&
      symptomOf &&
      definitionOf(kind).explains === symptomOf,
  )
  return Math.max(0, ...causes.map(({ until = 0 }) => until))
}
