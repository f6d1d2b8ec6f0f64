import { z } from 'zod'
import { LABELS, type Label } from '@/core/vocabulary'
import { type Params, pageParamsSchema, runFilterParamsSchema } from '../filter'
import { idParam, writtenText } from '../request-fields'

const MOST_RUN_IDS = 100_000

/**
 * How a fire came before the owner. Only the first three, which are random, speak for other fires. `repeats` also
 * labelled the fire's repeats, and a `ruling` goes on labelling those that arrive.
 */
export type Picked = 'random' | 'repeats' | 'ruling' | 'suspect' | 'hand' | 'bulk'

export const WITH_REPEATS: readonly Picked[] = ['repeats', 'ruling']

export const runIdsSchema = z.array(z.string().regex(/^[^\0\p{Cs}]{1,200}$/u, 'expected a run’s id')).max(MOST_RUN_IDS)
export const bySchema = writtenText(100).min(1).optional().meta({ description: 'Who did it.' })

export const filterValueSchema = z.union([z.string().min(1), z.number()]).transform(String)

/** The parameters of `GET /api/v1/runs`. A misspelt one is refused, since ignoring it would take in far more fires. */
const fireFilterSchema = z.partialRecord(runFilterParamsSchema.keyof(), filterValueSchema)

export const labelRequestSchema = z
  .object({
    runIds: runIdsSchema.min(1, 'name at least one run').optional(),
    filter: fireFilterSchema.optional(),
    label: z.enum(LABELS),
    note: writtenText(2000).nullish(),
    by: bySchema,
    sampleId: z.int32().optional().meta({ description: 'The sample that offered these runs.' }),
    repeats: z.enum(['sampled', 'all']).optional().meta({
      description:
        'Also labels the unlabelled fires of the same call and reason: those in the sample, or all, later ones too.',
    }),
    suspectsBefore: runIdsSchema.optional().meta({ description: 'For a suspect: those that were listed above it.' }),
  })
  .refine(({ runIds, filter }) => !runIds !== !filter, 'give either runIds or filter')
  .refine(({ filter, sampleId }) => !filter || sampleId === undefined, 'a filter’s labels are never part of a sample')
  .refine(
    ({ repeats, runIds, sampleId }) => !repeats || (runIds?.length === 1 && sampleId !== undefined),
    'repeats are labelled with one card: give one run and its sampleId',
  )
  .refine(
    ({ repeats, label }) => repeats !== 'all' || label !== 'unsure',
    'only right or wrong can stand for later fires',
  )
export type LabelRequest = z.infer<typeof labelRequestSchema>

export interface LabelReply {
  /** `DELETE /api/v1/labels/ID` undoes it. */
  id: number
  labelled: number
  /** The flags that it reopened. */
  reopened: number[]
}

export interface LabelAction {
  id: number
  label: Label
  picked: Picked
  by: string
  at: number
  note: string | null
  filter: Params | null
  fires: number
  undoneAt: number | null
  /** One of its fires; null once that run is gone. */
  runId: string | null
  subject: string | null
  gate: string | null
  /** Every gate that it labelled a fire of. */
  gates: string[]
}

export const PICKED_WORDS: Record<Picked, string> = {
  random: 'at random',
  repeats: 'at random, with its repeats',
  ruling: 'at random, to stand for its repeats',
  suspect: 'as a suspect',
  hand: 'by hand',
  bulk: 'in bulk',
}

export const labelListParamsSchema = z.object({
  gateId: idParam.optional(),
  before: idParam.optional(),
  limit: pageParamsSchema.shape.limit,
})

export const GROUP_KINDS = ['tool', 'shape', 'reason'] as const
export type GroupKind = (typeof GROUP_KINDS)[number]

/** Fires that share a tool, a shape or a reason. */
export interface FireGroup {
  by: GroupKind
  key: string
  fires: number
  labelled: number
  wrong: number
  /** What one of them tried. */
  example: string
}
