import { z } from 'zod'
import type { Attempt } from '../attempt'
import type { FalsePositives } from '../false-positives'
import { filterParamsSchema, runFilterParamsSchema } from '../filter'
import type { RunDetail } from '../run'
import { filterValueSchema } from './label'
import type { Limits } from './standing'
import type { Sign } from './suspects'

export const ROUND_CARDS = 20

/** What a sample may be drawn by. Figures are split by these, and none depends on a label. */
export const SAMPLE_PARAMS = runFilterParamsSchema
  .keyof()
  .extract([...filterParamsSchema.keyof().options, 'gate', 'gateId', 'verdict', 'tool', 'version', 'enforced'])

export const sampleRequestSchema = z.object({ filter: z.partialRecord(SAMPLE_PARAMS, filterValueSchema) })

export const queueRequestSchema = z.object({
  filter: z.partialRecord(filterParamsSchema.keyof(), filterValueSchema).default({}),
})

export const cardParamsSchema = z.object({ limit: z.coerce.number().int().min(0).max(100).default(ROUND_CARDS) })

export const sampleParamsSchema = cardParamsSchema.extend({
  repeats: z.stringbool().default(false).meta({ description: 'Gives one card for a fire and all its repeats.' }),
})

/** One step of the conversation around a fire. */
export interface CardStep {
  /** `Prompt`, `Agent` or a tool's name. */
  who: string
  text: string
  isCall: boolean
}

/** All that it takes to judge one fire. */
export interface ReviewCard {
  run: RunDetail
  /** Null once the input has expired. */
  attempt: Attempt | null
  /** What the gate's reason names in it. */
  pointedWords: string[]
  before: CardStep[]
  after: CardStep[]
  /** Given only among suspects: a hint on a random card would sway the sample. */
  signs: Sign[]
  /** The sample that offers it. */
  sampleId?: number
  /** The sample's other fires that it stands for, and the repos of all. Absent where it is judged alone. */
  repeats?: { fires: number; repos: string[] }
}

export interface Progress {
  fires: number
  figure: FalsePositives
  limits: Limits
  /** About how many more random labels would settle its standing; null where that cannot be said. */
  toSettle: number | null
}

export interface SampleReply {
  id: number
  /** The unlabelled fires that come next in the random order. */
  cards: ReviewCard[]
  progress: Progress
}

export interface QueueReply {
  /** Gate by gate, and within each in its random order. */
  cards: ReviewCard[]
}

export interface SuspectsReply {
  cards: ReviewCard[]
  /** The ids of all the suspects, newest first, labelled or not. */
  order: string[]
  /** How many of the latest fires were looked at. */
  examined: number
}
