// biome-ignore lint/style/noRestrictedImports: only the rules' definitions are read here. Their checks run in the client.
import * as doctorRules from '@/hooks-client/doctor/rules'
import type { FindingDefinition } from '@/hooks-client/protocol/finding-definition'
import * as definitions from './definitions'
import { RUN_RULES } from './runs/judge-gate'

const ALL = [...RUN_RULES, ...Object.values(definitions), ...Object.values(doctorRules)]
const BY_KIND = new Map<string, FindingDefinition>(ALL.map((definition) => [definition.kind, definition]))

export type FindingKind = (typeof ALL)[number]['kind']

/** A newer client may send a kind that this server does not know. */
export function definitionOf(kind: string): Omit<FindingDefinition, 'severities'> {
  return BY_KIND.get(kind) ?? { kind, words: kind.replaceAll('-', ' ') }
}
