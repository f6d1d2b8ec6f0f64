import type { UserLine } from './line-schemas'
import type { DraftEntry, HookEvidence } from './steps'

const ON_CALL = /^<tool_use_error>(.*)<\/tool_use_error>$/s
const ON_CHECK = /^Permission to use \S+ denied by plugins? [^:\n]+(?::|$)(.*)/s
/** A file tool words a permission rule's refusal in the same way as a mod's. */
const BY_RULE = /(?:denied by|deny rule in) your permission settings/

/** A transcript never names a mod. This is the refusal in a tool's error result, where it has the look of a mod's. */
export function modRefusal(line: UserLine, told: string, call: DraftEntry): HookEvidence | null {
  if (line.toolDenialKind !== 'permission-rule' || BY_RULE.test(told)) return null
  const { permissionDecision: decision } = line
  // A settings hook's deny has a lead of its own, and its ask leaves a record.
  const isInPlaceOfHooks = decision?.source === 'hook' && call.firings.every(({ records }) => records.length === 0)
  const text = ON_CHECK.exec(told)?.[1] ?? (isInPlaceOfHooks ? told : decision ? undefined : ON_CALL.exec(told)?.[1])
  return text === undefined ? null : { type: 'refusal', text }
}
