import { z } from 'zod'
import type { Label } from '@/core/vocabulary'
import type { Attempt } from '../attempt'
import { writtenText } from '../request-fields'
import type { RunSummary } from '../run'
import { bySchema, runIdsSchema } from './label'

export const suggestionRequestSchema = z.object({
  runId: runIdsSchema.element.meta({ description: 'The id of a fire that has no label.' }),
  label: z.enum(['right', 'wrong'] satisfies Label[]).meta({ description: 'Whether the gate was right to fire.' }),
  reason: writtenText(500).min(1, 'say why').meta({ description: 'Why, in a sentence or two, for the owner.' }),
  by: bySchema,
})
export type SuggestionRequest = z.infer<typeof suggestionRequestSchema>

/** A model's label for a fire that the owner has not labelled. */
export interface Suggestion {
  run: RunSummary
  /** Null once the input has expired. */
  attempt: Attempt | null
  label: Label
  reason: string
  by: string
  at: number
}
