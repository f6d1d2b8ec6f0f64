import { z } from 'zod'
import { FAULTS, VERDICTS } from '../vocabulary'
import { instantSchema } from './instant'

export const MAX_BATCH_RUNS = 1000
/** The largest request body, before and after gzip. A 10 MB Write fits several times over. */
export const MAX_BODY_BYTES = 64 * 1024 * 1024

export const LONGEST_RUN_MS = 24 * 60 * 60 * 1000
const EARLIEST_START = Date.UTC(2000, 0, 1)
const LATEST_START = Date.UTC(2200, 0, 1)

const startedAtSchema = instantSchema.refine((ms) => ms >= EARLIEST_START && ms < LATEST_START, {
  error: 'expected a time between 2000 and 2200; a number counts milliseconds, not seconds',
})

/** One line that a gate appended to `GATEWATCH_NOTES`. */
export const noteSchema = z.looseObject({
  rule: z.string().optional(),
  bypass: z.string().optional(),
  measure: z.string().optional(),
  value: z.number().optional(),
  limit: z.number().optional(),
  gaveUp: z.boolean().optional(),
  handoff: z.string().optional(),
})
export type Note = z.infer<typeof noteSchema>

/** The JSON that a hook read. Claude Code adds events and fields monthly, so only the event's name is required. */
const hookInputSchema = z.looseObject({ hook_event_name: z.string().min(1).max(100) })
export type HookInput = z.infer<typeof hookInputSchema>

/** The settings of a handler that change what its result means. */
const handlerOptionsSchema = z.looseObject({
  async: z.boolean().optional(),
  onFailure: z.string().optional(),
  if: z.string().optional(),
  /** In seconds, whatever the agent's settings count in. */
  timeout: z.number().optional(),
})
export type HandlerOptions = z.infer<typeof handlerOptionsSchema>

const name = z.string().max(1000)

/** One execution of a gate, as `POST /api/v1/runs` takes it. */
export const runSchema = z.looseObject({
  id: z
    .string()
    .min(1)
    .max(200)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be printable text'),
  startedAt: startedAtSchema,
  /** Null where it was not measured. */
  durationMs: z.number().min(0).max(LONGEST_RUN_MS).nullable(),
  command: z.string().min(1).max(100_000),
  input: hookInputSchema,
  /** Null where the gate did not exit by itself. */
  exitCode: z.int32().nullable(),
  stdout: z.string().default(''),
  stderr: z.string().default(''),
  timedOut: z.boolean().optional(),
  /** False where the gate was paused or on trial, so that the agent saw nothing of its result. */
  enforced: z.boolean().optional(),
  gate: name.nullish(),
  /** The absolute path of the repo's main worktree, or a plain name. */
  repo: name.nullish(),
  persona: name.nullish(),
  /** The program that ran it. Without one, the input tells. */
  agent: z
    .string()
    .regex(/^[a-z][a-z\d-]{0,39}$/, 'expected a short name in lower case, such as claude-code')
    .nullish(),
  version: z.string().max(100).nullish(),
  /** A hash of the command and its scripts, less their paths. A new version with a known one is taken for that one. */
  codeHash: z.hex().max(64).optional(),
  /** The path of the script that the command runs. */
  script: z.string().max(4096).nullish(),
  handler: handlerOptionsSchema.optional(),
  notes: z.array(noteSchema).max(1000).optional(),
  // A sender that masks or trims must judge first, and says so here. Otherwise the server judges.
  verdict: z.enum(VERDICTS).optional(),
  fault: z.enum(FAULTS).nullish(),
  reason: z.string().nullish(),
  /** Characters that the run added to the model's context. */
  injectedChars: z.int32().min(0).optional(),
  /** Whether the input differs from what the gate read. */
  masked: z.boolean().optional(),
  trimmed: z.boolean().optional(),
})
export type SentRun = z.input<typeof runSchema>
export type Run = z.output<typeof runSchema>

export interface IngestReply {
  accepted: number
  duplicates: number
  rejected: { index: number; reason: string }[]
}

/** The fields that a sender added and this release does not know. */
export function unknownFieldsOf(run: Record<string, unknown>): Record<string, unknown> | null {
  const keys = Object.keys(run).filter((key) => !Object.hasOwn(runSchema.shape, key))
  return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, run[key]])) : null
}
