import type { Finding } from '../finding'

const SYMPTOMS = ['broken', 'crash-block', 'silent']
const CAUSES = [
  'missing-script',
  'not-executable',
  'crlf-script',
  'no-shebang',
  'unquoted-path',
  'windows-path',
  'bash-syntax',
  'unset-variable',
]

function placesOf(findings: Finding[]): Set<string> {
  return new Set(findings.flatMap(({ gateId, repos }) => repos.map((repo) => `${gateId} ${repo}`)))
}

/**
 * One cause is one finding. Drops one that says only that a gate fails, where its settings say why in each repo that it
 * names; and the warning that a gate's blocks will be lost, where runs show that they were.
 */
export function withoutExplained(findings: Finding[]): Finding[] {
  const caused = placesOf(findings.filter(({ kind, severity }) => severity === 'error' && CAUSES.includes(kind)))
  const lost = placesOf(findings.filter(({ kind }) => kind === 'lost-block'))
  return findings.filter(({ kind, gateId, repos }) => {
    const told = SYMPTOMS.includes(kind) ? caused : kind === 'exit-1-block' && lost
    return !told || repos.length === 0 || !repos.every((repo) => told.has(`${gateId} ${repo}`))
  })
}
