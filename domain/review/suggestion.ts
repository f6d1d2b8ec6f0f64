import { z } from 'zod'
import type { Label } from '@/core/vocabulary'
import { writtenText } from '../request-fields'
import { bySchema, runIdsSchema } from './label'

export const suggestionRequestSchema = z.object({
  runId: runIdsSchema.element.meta({ description: 'The id of a fire that has no label.' }),
  label: z.enum(['right', 'wrong'] satisfies Label[]).meta({ description: 'Whether the gate was right to fire.' }),
  reason: writtenText(500).min(1, 'say why').meta({ description: 'Why, in a sentence or two, for the owner.' }),
  by: bySchema,
})
export type SuggestionRequest = z.infer<typeof suggestionRequestSchema>
