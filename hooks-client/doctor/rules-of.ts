import type { SettingsKind } from '@/core/settings-findings'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
import type { Rule } from './rule'
import * as rules from './rules'

const OF_EVERY_AGENT: SettingsKind[] = [
  'bash-syntax',
  'crlf-script',
  'duplicate',
  'entry-dropped',
  'file-discarded',
  'file-unreadable',
  'hooks-disabled',
  'matcher-cannot-match',
  'missing-program',
  'missing-script',
  'no-shebang',
  'not-executable',
  'slow-launcher',
  'timeout-units',
  'unknown-event',
  'untracked-script',
  'wrapper-differs',
]

const ALSO: Partial<Record<AgentName, SettingsKind[]>> = {
  codex: ['exit-1-block', 'hook-untrusted', 'unset-variable'],
  gemini: ['exit-1-block', 'unwrapped-twin'],
}

/** A rule speaks of Claude Code alone until it is listed here as true of another agent. */
export function rulesOf(agent: AgentName): Rule[] {
  const kinds = [...OF_EVERY_AGENT, ...(ALSO[agent] ?? [])]
  return Object.values<Rule>(rules).filter(({ kind }) => agent === DEFAULT_AGENT || kinds.includes(kind))
}
