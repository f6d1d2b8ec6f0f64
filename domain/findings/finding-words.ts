import { uniq } from 'es-toolkit'
import { formatNames, plural } from '../format'
import type { Finding } from './finding'
import { definitionOf } from './kinds'

const MOST_REPOS = 3

/** `In billing and ledger.` Empty where a finding has no repos, or its message has named them. */
export function whereWords({ repos, message }: Pick<Finding, 'repos' | 'message'>): string {
  const names = formatNames(repos)
  if (repos.length === 0 || ['.', ':'].some((end) => message.includes(` in ${names}${end}`))) return ''
  return `In ${repos.length > MOST_REPOS ? plural(repos.length, 'repo') : names}.`
}

/** A message where no gate's name comes just before it: without the dot that would part the two. */
export function messageAlone(message: string): string {
  return message.replace(/^· /, '')
}

/**
 * The gates that findings are about; or the kind of one that is about no gate. The rest go uncounted, since a count of gates
 * would not add up to the count of findings beside it.
 */
export function subjectWords(findings: readonly Pick<Finding, 'gate' | 'kind'>[], most?: number): string {
  return formatNames(uniq(findings.map(({ gate, kind }) => gate ?? definitionOf(kind).words)), most, 'others')
}
