import picocolors from 'picocolors'
import type { Health } from '@/domain/findings/gate-health'

/** Left to itself, the library also paints what goes to a pipe or a file, wherever `CI` is set. */
export const colors = picocolors.createColors(picocolors.isColorSupported && process.stdout.isTTY === true)

/** The colour of a severity, or of a gate's health. */
export const PAINT: Record<Health['tone'], (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  note: colors.cyan,
  good: colors.green,
  unknown: colors.dim,
}
