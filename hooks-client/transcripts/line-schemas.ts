import { z } from 'zod'
import { LONGEST_RUN_MS, runSchema } from '@/core/wire/run'
import { timeSchema } from '@/core/wire/transcript'
import { isRecord } from '../files/json'

/** Transcripts are not a published format: a field that is absent or has changed type costs that field alone. */
function loose<Schema extends z.ZodType>(schema: Schema) {
  return schema.optional().catch(undefined)
}

const text = loose(z.string())
// Names travel beside many entries, so one that the server would refuse must go no further than this.
const name = loose(z.string().min(1).max(100))
const command = loose(runSchema.shape.command)
const flag = loose(z.boolean())
const number = z.union([z.number(), z.string().min(1).transform(Number)])
const whole = loose(number.pipe(z.int32().min(0)))
const duration = loose(number.pipe(z.number().min(0).max(LONGEST_RUN_MS)))

const blockSchema = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: loose(z.custom<Record<string, unknown>>(isRecord)),
  tool_use_id: text,
  is_error: flag,
  content: z.unknown().optional(),
})
export type Block = z.infer<typeof blockSchema>
const content = z.union([z.array(blockSchema), z.string().transform((text): Block[] => [{ type: 'text', text }])])

const common = {
  uuid: z.string().min(1).max(100),
  // Claude Code's own spelling comes first, as it is read several times faster.
  timestamp: z.union([z.iso.datetime().transform(Date.parse), timeSchema]),
  sessionId: z.string().min(1).max(100),
  cwd: loose(z.string().min(1).max(1000)),
  agentId: name,
  isSidechain: flag,
  entrypoint: name,
}

const userLine = z.object({
  ...common,
  type: z.literal('user'),
  message: z.object({ content }),
  promptId: name,
  /** A fork rewrites `promptId` in the lines that it copies, and leaves this. */
  turnPromptId: name,
  isMeta: flag,
  isCompactSummary: flag,
  toolDenialKind: text,
  permissionDecision: loose(z.object({ decision: text, source: text })),
})

const assistantLine = z.object({
  ...common,
  type: z.literal('assistant'),
  message: z.object({
    id: text,
    model: text,
    content,
    stop_reason: loose(z.string().nullable()),
    usage: loose(
      z.object({
        input_tokens: whole,
        cache_read_input_tokens: whole,
        cache_creation_input_tokens: whole,
        output_tokens: whole,
      }),
    ),
  }),
  /** On a line that a fork copied: the session in which it happened. */
  requestSessionId: name,
  attributionAgent: name,
})

const attachmentSchema = z.object({
  type: z.string(),
  hookEvent: name,
  hookName: text,
  toolUseID: text,
  command,
  stdout: text,
  stderr: text,
  exitCode: loose(number.pipe(z.int32())),
  durationMs: duration,
  timedOut: flag,
  content: z.unknown().optional(),
  prompt: z.unknown().optional(),
  message: text,
  decision: text,
  blockingError: loose(z.object({ blockingError: text, command })),
  response: loose(z.object({ systemMessage: text })),
})
export type Attachment = z.infer<typeof attachmentSchema>

const systemLine = z.object({
  ...common,
  type: z.literal('system'),
  subtype: text,
  content: text,
  toolUseID: text,
  hookInfos: loose(z.array(z.object({ command, durationMs: duration }))),
  hookErrors: loose(z.array(z.string())),
  hookAdditionalContext: loose(z.array(z.string())),
  failedHookErrorIndexes: loose(z.array(z.number())),
})

const attachmentLine = z.object({ ...common, type: z.literal('attachment'), attachment: attachmentSchema })
const progressLine = z.object({ ...common, type: z.literal('progress'), toolUseID: text, data: attachmentSchema })
const agentLine = z.object({ type: z.literal('agent-setting'), agentSetting: name })

export const LINE_SCHEMAS = {
  user: z.compile(userLine),
  assistant: z.compile(assistantLine),
  attachment: z.compile(attachmentLine),
  system: z.compile(systemLine),
  progress: z.compile(progressLine),
  'agent-setting': agentLine,
}

export type UserLine = z.infer<typeof userLine>
export type AssistantLine = z.infer<typeof assistantLine>
export type SystemLine = z.infer<typeof systemLine>
/** A line of the conversation, as against a setting. */
export type Line = z.infer<
  typeof userLine | typeof assistantLine | typeof systemLine | typeof attachmentLine | typeof progressLine
>
export type AgentLine = z.infer<typeof agentLine>

/** The text of a message or a tool result, which is a string or a list of blocks. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value
  if (!Array.isArray(value)) return ''
  return value.flatMap((block) => (typeof block?.text === 'string' ? [block.text] : [])).join('\n')
}
