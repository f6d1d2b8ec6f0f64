import { z } from 'zod'
import { runSchema } from './run'

/** The ways in which a handler can be without effect. A `candidate` is on trial beside a live handler. */
const MODES = ['paused', 'trial', 'candidate'] as const
export type ModeName = (typeof MODES)[number]

/** What cut a period short: `enforce`, a command that took a candidate away, or an edit of the settings. */
const ENDINGS = ['enforced', 'dropped', 'edited'] as const
export type Ending = (typeof ENDINGS)[number]

const time = runSchema.shape.startedAt

/** One stretch of time during which a handler was paused or on trial in a repo. */
export const modePeriodSchema = z.object({
  event: z.string().min(1).max(100),
  /** Unwrapped. */
  command: runSchema.shape.command,
  mode: z.enum(MODES),
  /** For a candidate, the name of the live gate. */
  gate: z.string().max(1000).nullable().default(null),
  since: time,
  /** When it ended, or when a pause will. */
  until: time.nullable().default(null),
  /** The account that ran the command. Null where the mode was found in the settings. */
  by: z.string().max(200).nullable().default(null),
  ending: z.enum(ENDINGS).nullable().default(null),
})

export type ModePeriod = z.output<typeof modePeriodSchema>

/** The body of `POST /api/v1/modes`: each repo's latest periods, ended ones included. */
export const modeReportSchema = z.object({
  machine: z.string().min(1).max(100),
  repos: z
    .array(z.object({ repo: z.string().min(1).max(1000), periods: z.array(modePeriodSchema).max(2000) }))
    .max(5000),
})
export type ModeReport = z.output<typeof modeReportSchema>
