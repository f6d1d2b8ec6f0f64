import type { FindingDefinition } from '@/core/finding-definition'
import { SETTINGS_FINDINGS } from '@/core/settings-findings'
import * as definitions from './definitions'
import { RUN_RULES } from './rules/judge-gate'

const ALL = [...RUN_RULES, ...Object.values(definitions), ...Object.values(SETTINGS_FINDINGS)]
const BY_KIND = new Map<string, FindingDefinition>(ALL.map((definition) => [definition.kind, definition]))

export const FINDING_KINDS = ALL.map(({ kind }) => kind)

export type FindingKind = (typeof ALL)[number]['kind']

/** A newer client may send a kind that this server does not know. */
export function definitionOf(kind: string): Omit<FindingDefinition, 'severities'> {
  return BY_KIND.get(kind) ?? { kind, words: kind.replaceAll('-', ' ') }
}
