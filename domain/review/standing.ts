import { z } from 'zod'
import type { FalsePositives } from '../false-positives'

const proportion = z.number().min(0).max(1)

export const limitsSchema = z
  .object({ probation: proportion, failing: proportion })
  .refine(
    ({ probation, failing }) => probation <= failing,
    'the limit for probation must not be above that for failing',
  )

export type Limits = z.infer<typeof limitsSchema>

export const DEFAULT_LIMITS: Limits = { probation: 0.1, failing: 0.25 }

export type Standing = 'probation' | 'failing'

function standingAt(ratio: number | null, limits: Limits): Standing | null {
  if (ratio === null || ratio <= limits.probation) return null
  return ratio > limits.failing ? 'failing' : 'probation'
}

export function standingOf({ low }: FalsePositives, limits: Limits): Standing | null {
  return standingAt(low, limits)
}

/** Whether no limit lies inside the interval, so that more labels would not change the gate's standing. */
export function isSettled({ low, high }: FalsePositives, limits: Limits): boolean {
  return standingAt(low, limits) === standingAt(high, limits)
}
