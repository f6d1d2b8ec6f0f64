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

/** Drops a finding that says only that a gate fails, where its settings say why in each repo that it names. */
export function withoutExplained(findings: Finding[]): Finding[] {
  const causes = findings.filter(({ kind, severity }) => severity === 'error' && CAUSES.includes(kind))
  const explained = new Set(causes.flatMap(({ gateId, repos }) => repos.map((repo) => `${gateId} ${repo}`)))
  return findings.filter(
    ({ kind, gateId, repos }) =>
      !SYMPTOMS.includes(kind) || repos.length === 0 || !repos.every((repo) => explained.has(`${gateId} ${repo}`)),
  )
}
