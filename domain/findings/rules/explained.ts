import type { Finding } from '../finding'
import { definitionOf } from '../kinds'

/**
 * One cause is one finding. Drops one that says only that a gate fails, where its settings say why in each repo that it
 * names; and the warning that a gate's blocks will be lost, where runs show that they were.
 */
export function withoutExplained(findings: Finding[]): Finding[] {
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
