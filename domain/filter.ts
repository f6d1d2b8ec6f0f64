import { omit } from 'es-toolkit'
import { z } from 'zod'
import { describeIssues, UserError } from '@/core/user-error'
import { FAULTS, type Fault, FIRE_VERDICTS, LABELS, VERDICTS, type Verdict } from '@/core/vocabulary'
import { type Day, type DayRange, rangeOf } from './days'
import { FLAWS, type Flaw } from './flaw'
import { exactText, idParam } from './request-fields'

/** What every screen and list is narrowed by. */
export interface Filter extends DayRange {
  repo?: string
  persona?: string
  agent?: string
  /** Labels given and limits set from this moment on are left out, so that a past week's findings stay as they were. */
  labelledBefore?: number
}

/** Whether more than a range narrows it. */
export function isNarrowed({ repo, persona, agent }: Filter): boolean {
  return (repo ?? persona ?? agent) !== undefined
}

/**
 * How a run is known. `observed`: a tap or another sender saw it. `transcript`: a transcript records it, and the runs
 * that it leaves out are `estimated` from the matchers. `partial`: a transcript records it, but nothing tells how many
 * runs it leaves out, so it takes no part in a rate.
 */
export type Source = 'observed' | 'transcript' | 'estimated' | 'partial'

/** What the rollups can answer. */
export interface CountFilter extends Filter {
  /** A gate's name; gates on several events may share one. */
  gate?: string
  gateIds?: readonly number[]
  /** Only the gates that are archived, or only those that are not. */
  archived?: boolean
  verdicts?: readonly Verdict[]
  fault?: Fault
  flaw?: Flaw
  tool?: string
  version?: string
  sources?: readonly Source[]
  /** Runs of a gate that was paused or on trial had no effect, and are left out unless this asks for them. */
  enforced?: boolean | 'any'
}

const LABEL_FILTERS = [...LABELS, 'any', 'none'] as const

export const NOTE_KINDS = ['rule', 'bypass', 'gaveUp', 'handoff', 'measure'] as const
export type NoteKind = (typeof NOTE_KINDS)[number]

export interface RunFilter extends CountFilter {
  label?: (typeof LABEL_FILTERS)[number]
  /** Any of several tools. */
  tools?: readonly string[]
  /** As `shapeOf` gives it. Only fires have one. */
  shape?: string
  /** Runs that wrote a note of this kind. */
  note?: NoteKind
  /** Runs with a note that names this: a rule, a measure, a persona handed to. */
  noted?: string
  session?: string
  reason?: string
  /** Text to find in what was tried or in the gate's reason. */
  search?: string
}

const VERDICT_GROUPS: Record<string, readonly Verdict[]> = { all: VERDICTS, fires: FIRE_VERDICTS }

const text = exactText(5000)
const date = z.iso.date('expected a date such as 2026-08-14')

export const filterParamsSchema = z.object({
  from: date.optional(),
  to: date.optional(),
  /** The last so many days, so that a bookmark stays current. */
  days: z.coerce.number().int().min(1).max(36_500).optional(),
  repo: text.optional(),
  persona: text.optional(),
  agent: text.optional(),
})

export const runFilterParamsSchema = filterParamsSchema.extend({
  gate: text.optional(),
  gateId: idParam.optional(),
  archived: z.stringbool({ truthy: ['true'], falsy: ['false'], case: 'sensitive' }).optional(),
  enforced: z.enum(['true', 'false', 'any']).optional(),
  verdict: z
    .string()
    .transform((list) =>
      list.split(',').flatMap((word) => (Object.hasOwn(VERDICT_GROUPS, word) && VERDICT_GROUPS[word]) || word),
    )
    .pipe(z.array(z.enum(VERDICTS)))
    .optional(),
  fault: z.enum(FAULTS).optional(),
  flaw: z.enum(FLAWS).optional(),
  tool: text.optional(),
  version: text.optional(),
  session: text.optional(),
  reason: text.optional(),
  q: text.optional(),
  label: z.enum(LABEL_FILTERS).optional(),
  tools: text.transform((list) => list.split(',')).optional(),
  shape: text.optional(),
  note: z.enum(NOTE_KINDS).optional(),
  noted: text.optional(),
})

/** A query string's values; an empty one counts as absent. */
export type Params = Record<string, string | undefined>

export function parseParams<Schema extends z.ZodType>(schema: Schema, params: Params): z.output<Schema> {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(params).filter(([, value]) => value)))
  if (!parsed.success) throw new UserError(describeIssues(parsed.error))
  return parsed.data
}

export function parseFilter(params: Params, today: Day): Filter {
  const { from, to, days, repo, persona, agent } = parseParams(filterParamsSchema, params)
  if (from && to && from > to) throw new UserError('from: must not be later than `to`')
  return { ...rangeOf({ from, to, days }, today), repo, persona, agent }
}

export function parseRunFilter(params: Params, today: Day): RunFilter {
  const { gateId, enforced, verdict, q, ...exact } = parseParams(runFilterParamsSchema, params)
  return {
    ...parseFilter(params, today),
    ...omit(exact, filterParamsSchema.keyof().options),
    gateIds: gateId === undefined ? undefined : [gateId],
    enforced: enforced && (enforced === 'any' ? enforced : enforced === 'true'),
    verdicts: verdict,
    search: q,
  }
}

/** The part of a query string that narrows runs; or only the part that `names` lists. */
export function filterParamsOf(
  params: Params,
  names: readonly string[] = runFilterParamsSchema.keyof().options,
): Params {
  return Object.fromEntries(names.flatMap((name) => (params[name] ? [[name, params[name]]] : [])))
}

export const pageParamsSchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().optional(),
})
