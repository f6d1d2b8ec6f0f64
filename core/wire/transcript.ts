import { z } from 'zod'
import { sentAtSchema } from './instant'
import { runSchema } from './run'

const MAX_BATCH_ENTRIES = 5000
export const MAX_BATCH_FILES = 5000

/** The command of the gate named `UNATTRIBUTED`. */
export const UNATTRIBUTED_COMMAND = '(unattributed)'
/** Its other command, for a refusal that looks like a mod's. No settings hook can have made that one. */
export const SOME_MOD_COMMAND = '(a mod)'

/** The text of the notice that follows one Stop block too many. */
export const STOP_OVERRIDDEN = 'Claude Code overrode the Stop hooks and ended the turn.'

const ENTRY_KINDS = ['start', 'prompt', 'reply', 'call', 'notice'] as const
export type EntryKind = (typeof ENTRY_KINDS)[number]

/** `blocked` is a hook's doing, `refused` a person's or a permission rule's; an `invalid` call never reached a hook. */
const OUTCOMES = ['ok', 'failed', 'blocked', 'refused', 'invalid'] as const
export type CallOutcome = (typeof OUTCOMES)[number]

const id = runSchema.shape.id
const name = z.string().max(1000)
export const timeSchema = runSchema.shape.startedAt
const count = z.int32().min(0)
/** Positions in the thread's `handlers`. */
const handlerList = z.array(count).max(1000).default([])

const recordedRunSchema = z.object({
  run: runSchema,
  /** The record names no gate, so a tap's run with the same verdict and reason is the same run. */
  unnamed: z.boolean().default(false),
  /** The gate's passes can be neither read nor estimated, so this run says nothing about a rate. */
  partial: z.boolean().default(false),
})

/** One occasion on which Claude Code ran the hooks of one event, some time between `from` and `until`. */
const firingSchema = z.object({
  event: z.string().min(1).max(100),
  from: timeSchema,
  until: timeSchema,
  callId: id.optional(),
  runs: z.array(recordedRunSchema).max(1000).default([]),
  /** Matched, and left no record: taken to have passed, unless the tap saw them. */
  estimated: handlerList,
  /** Matched while they were wrapped: the tap must have seen them. */
  due: handlerList,
  /** May have given a result that names no gate. One whose run a tap has sent is cleared. */
  suspects: handlerList,
  /** Those of `suspects` whose passes can be neither read nor estimated. */
  unrated: handlerList,
})

const tokensSchema = z.object({ input: count, cacheRead: count, cacheWrite: count, output: count })
export type Tokens = z.infer<typeof tokensSchema>

/** One step of a conversation. Its id is the same in every copy of the transcript. */
export const entrySchema = z.object({
  id,
  /** Grows as later lines add to the entry. A stored entry gives way only to a higher revision. */
  revision: count.default(0),
  kind: z.enum(ENTRY_KINDS),
  at: timeSchema,
  promptId: id.optional(),
  /** What was said or, for a call that did not succeed, what the agent was told. */
  text: z.string().default(''),
  tool: name.optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  /** The folder in which a call was made, where that is not the thread's root. */
  cwd: z.string().max(4096).optional(),
  outcome: z.enum(OUTCOMES).optional(),
  /** The first entry of a model's message carries the whole message's model and tokens. */
  model: name.optional(),
  tokens: tokensSchema.optional(),
  firings: z.array(firingSchema).max(1000).default([]),
})
export type Entry = z.output<typeof entrySchema>
export type SentEntry = z.input<typeof entrySchema>
export type Firing = Entry['firings'][number]
export type SentFiring = z.input<typeof firingSchema>

/** Entries of one agent in one session. Each entry is checked by itself, so that a bad one does not sink the rest. */
const threadSchema = z.object({
  session: id,
  agentId: id.optional(),
  agentType: name.optional(),
  repo: name,
  /** The checkout that paths are relative to: the repo, or one of its worktrees. */
  root: z.string().max(4096).optional(),
  persona: name.optional(),
  /** How Claude Code was started: `cli`, `sdk-ts` and so on. */
  entrypoint: name.optional(),
  handlers: z
    .array(z.object({ event: firingSchema.shape.event, command: runSchema.shape.command }))
    .max(1000)
    .default([]),
  entries: z.array(z.unknown()).max(MAX_BATCH_ENTRIES),
})
export type Thread = z.output<typeof threadSchema>
export type SentThread = Omit<z.input<typeof threadSchema>, 'entries'> & { entries: SentEntry[] }

/** What `POST /api/v1/transcripts` takes. */
export const transcriptBatchSchema = z.object({
  threads: z
    .array(threadSchema)
    .max(MAX_BATCH_ENTRIES)
    .refine((threads) => threads.reduce((sum, { entries }) => sum + entries.length, 0) <= MAX_BATCH_ENTRIES, {
      error: `at most ${MAX_BATCH_ENTRIES} entries in all`,
    }),
  /** How far each file has been read. Kept with the entries, so a new or restored database is filled again. */
  bookmarks: z
    .array(z.object({ file: id, value: z.string().max(20_000) }))
    .max(MAX_BATCH_FILES)
    .default([]),
  /** From our own client: the edition of the masker that every entry has been through. */
  masking: z.int().optional(),
  /** While more is to come, the share of the sender's import that this batch completes. */
  progress: z.number().min(0).max(1).optional(),
  sentAt: sentAtSchema,
})
export type TranscriptBatch = z.output<typeof transcriptBatchSchema>

/** What `POST /api/v1/transcripts/bookmarks` takes. */
export const bookmarkRequestSchema = z.object({ files: z.array(id).max(MAX_BATCH_FILES) })

export interface TranscriptReply {
  /** Entries and runs that the server had not seen. */
  entries: number
  runs: number
  rejected: { thread: number; index: number; reason: string }[]
}
