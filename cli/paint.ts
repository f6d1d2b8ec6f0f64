import colors from 'picocolors'
import type { Health } from '@/domain/findings/gate-health'

/** The colour of a severity, or of a gate's health. */
export const PAINT: Record<Health['tone'], (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  note: colors.cyan,
  good: colors.green,
  unknown: colors.dim,
}
