import { z } from 'zod'
import { memoize } from '../../memoize'
import { eventRules, HOOK_EVENTS, isHookEvent } from './events'

const text = z.string().optional()
const record = z.record(z.string(), z.unknown()).optional()

const specificSchema = z.object({
  hookEventName: z.string(),
  additionalContext: text,
  permissionDecision: z.enum(['allow', 'deny', 'ask', 'defer']).optional(),
  permissionDecisionReason: text,
  updatedInput: record,
  updatedToolOutput: z.unknown().optional(),
  updatedMCPToolOutput: z.unknown().optional(),
  displayContent: text,
  action: z.enum(['accept', 'decline', 'cancel']).optional(),
  decision: z.object({ behavior: z.enum(['allow', 'deny']), message: text, updatedInput: record }).optional(),
})
type SpecificOutput = z.infer<typeof specificSchema>

const commonSchema = z.object({
  continue: z.boolean().optional(),
  suppressOutput: z.boolean().optional(),
  stopReason: text,
  decision: z.enum(['approve', 'block']).optional(),
  reason: text,
  systemMessage: text,
})

/** A hook's JSON output, cut down to what Claude Code reads on its event. */
export type HookOutput = z.infer<typeof commonSchema> & { hookSpecificOutput?: SpecificOutput }

export type Stdout = { kind: 'text' } | { kind: 'json'; output: HookOutput } | { kind: 'invalid'; problem: string }

const knownEventSchema = memoize((event: string): z.ZodType<HookOutput> => {
  const fields = eventRules(event).output
  const shape = Object.fromEntries((fields ?? []).map((field) => [field, specificSchema.shape[field]]))
  const specific = fields
    ? z.object({ ...shape, hookEventName: z.literal(event) })
    : z.never({ error: `${event} takes none` })
  return commonSchema.extend({ hookSpecificOutput: specific.optional() })
})

const anyEventSchema = commonSchema.extend({ hookSpecificOutput: specificSchema.optional() })

/** Output meant for another event is an error, but a top-level block beside it is still honoured. */
const blockBesideOtherEventSchema = commonSchema.extend({
  decision: z.literal('block'),
  hookSpecificOutput: specificSchema.extend({
    hookEventName: z.enum(HOOK_EVENTS.filter((event) => eventRules(event).output)),
  }),
})

/** A hook can move itself to the background by printing `{"async":true}` first. */
export function announcesAsync(stdout: string): boolean {
  return /^\s*\{\s*(?:"asyncTimeout"\s*:\s*\d+\s*,\s*)?"async"\s*:\s*true\b/.test(stdout.slice(0, 200))
}

/** Reads stdout as Claude Code does: as JSON only when, once trimmed, it starts with `{` and ends with `}`. */
export function readStdout(event: string, stdout: string): Stdout {
  const trimmed = stdout.trim()
  if (!trimmed.startsWith('{') || !trimmed.endsWith('}')) return { kind: 'text' }
  let json: unknown
  try {
    json = JSON.parse(trimmed)
  } catch {
    return { kind: 'invalid', problem: 'The output looks like JSON but does not parse.' }
  }
  const parsed = (isHookEvent(event) ? knownEventSchema(event) : anyEventSchema).safeParse(json)
  if (parsed.success) return { kind: 'json', output: parsed.data }
  const block = blockBesideOtherEventSchema.safeParse(json)
  if (block.success) return { kind: 'json', output: { decision: 'block', reason: block.data.reason } }
  const issue = parsed.error.issues[0]
  return { kind: 'invalid', problem: `Claude Code rejects the output. ${issue?.path.join('.')}: ${issue?.message}` }
}
