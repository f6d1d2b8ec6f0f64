import { z } from 'zod'
import { memoize } from '../../memoize'
import { eventRules, HOOK_EVENTS, isHookEvent } from './events'

// A hook's output as the SDK's types describe it. One field of the wrong type voids it all, so none is left out.

const text = z.string().optional()
const flag = z.boolean().optional()
const record = z.record(z.string(), z.unknown()).optional()
const permission = z.enum(['allow', 'deny', 'ask'])

const destination = z.enum(['userSettings', 'projectSettings', 'localSettings', 'session', 'cliArg'])
const permissionUpdate = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['addRules', 'replaceRules', 'removeRules']),
    rules: z.array(z.object({ toolName: z.string(), ruleContent: text })),
    behavior: permission,
    destination,
  }),
  z.object({
    type: z.literal('setMode'),
    mode: z.enum(['default', 'acceptEdits', 'bypassPermissions', 'plan', 'dontAsk', 'auto']),
    destination,
  }),
  z.object({ type: z.enum(['addDirectories', 'removeDirectories']), directories: z.array(z.string()), destination }),
])

const SPECIFIC_FIELDS = {
  additionalContext: text,
  permissionDecision: z.enum([...permission.options, 'defer']).optional(),
  permissionDecisionReason: text,
  updatedInput: record,
  updatedToolOutput: z.unknown().optional(),
  updatedMCPToolOutput: z.unknown().optional(),
  classifierContext: text,
  displayContent: text,
  initialUserMessage: text,
  sessionTitle: text,
  suppressOriginalPrompt: flag,
  watchPaths: z.array(z.string()).optional(),
  reloadSkills: flag,
  retry: flag,
  action: z.enum(['accept', 'decline', 'cancel']).optional(),
  content: record,
  worktreePath: z.string(),
  decision: z.discriminatedUnion('behavior', [
    z.object({
      behavior: z.literal('allow'),
      updatedInput: record,
      updatedPermissions: z.array(permissionUpdate).optional(),
    }),
    z.object({ behavior: z.literal('deny'), message: text, interrupt: flag }),
  ]),
}
/** The fields of `hookSpecificOutput`. */
export type OutputField = keyof typeof SPECIFIC_FIELDS
const specificSchema = z.object(SPECIFIC_FIELDS).partial().extend({ hookEventName: z.string() })

const commonSchema = z.object({
  continue: flag,
  suppressOutput: flag,
  stopReason: text,
  decision: z.enum(['approve', 'block']).optional(),
  reason: text,
  systemMessage: text,
  terminalSequence: text,
})

/** A hook's JSON output, cut down to what Claude Code reads on its event. */
export type HookOutput = z.infer<typeof commonSchema> & { hookSpecificOutput?: z.infer<typeof specificSchema> }

/** `json` is the output as the hook printed it, where that parses. */
export type Stdout =
  | { kind: 'text'; json?: undefined }
  | { kind: 'json'; output: HookOutput; json: object }
  | { kind: 'invalid'; problem: string; json?: object }

const TEXT: Stdout = { kind: 'text' }

const knownEventSchema = memoize((event: string): z.ZodType<HookOutput> => {
  const fields = eventRules(event).output
  const shape = Object.fromEntries((fields ?? []).map((field) => [field, SPECIFIC_FIELDS[field]]))
  if (event === 'PreModelSwitch') Object.assign(shape, { permissionDecision: permission.optional() })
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

function parseJson(text: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(text))
  } catch {
    return undefined
  }
}

/** A hook can move itself to the background with `"async": true` in its first line. This gives what it printed next. */
export function afterGoingAsync(stdout: string): string | null {
  if (!stdout.includes('"async"')) return null
  const trimmed = stdout.trim()
  const [first = ''] = trimmed.split('\n', 1)
  if (parseJson(first)?.async === true) return trimmed.slice(first.length)
  return parseJson(trimmed)?.async === true ? '' : null
}

/** Lines of JSON of which none is an answer, as a log has. */
function isJsonLog(stdout: string): boolean {
  return stdout.split('\n').every((line) => {
    const json = line.trim() === '' ? {} : parseJson(line)
    return json && !Object.keys(json).some((key) => Object.hasOwn(anyEventSchema.shape, key))
  })
}

export function describeIssue({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ')
}

/** Reads stdout as Claude Code does: as JSON only when, once trimmed, it starts with `{` and ends with `}`. */
export function readStdout(event: string, stdout: string): Stdout {
  const trimmed = stdout.trim()
  if (!trimmed.startsWith('{') || !trimmed.endsWith('}')) return TEXT
  const json = parseJson(trimmed)
  if (!json)
    return isJsonLog(trimmed) ? TEXT : { kind: 'invalid', problem: 'The output looks like JSON but does not parse.' }
  const parsed = (isHookEvent(event) ? knownEventSchema(event) : anyEventSchema).safeParse(json)
  if (parsed.success) return { kind: 'json', output: parsed.data, json }
  const block = blockBesideOtherEventSchema.safeParse(json)
  if (block.success) return { kind: 'json', output: { decision: 'block', reason: block.data.reason }, json }
  return { kind: 'invalid', problem: `Claude Code rejects the output. ${describeIssue(parsed.error)}`, json }
}
