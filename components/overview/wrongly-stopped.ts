import { isExact } from '@/domain/false-positives'
import { DASH, formatCount, plural } from '@/domain/format'
import type { Progress } from '@/domain/review/sample'

/** The false positives as a count: exact, estimated or a bound, with what stands behind it. */
export function wronglyStopped({ fires, figure }: Progress): { value: string; detail: string } {
  const { labelled, estimate, low, high, wrong } = figure
  if (labelled === 0) return { value: DASH, detail: fires > 0 ? 'none is labelled yet' : '' }
  if (isExact(figure)) return { value: formatCount(wrong), detail: 'every one is labelled' }
  const count = (share: number | null): string => formatCount((share ?? 0) * fires)
  const labels = plural(labelled, 'label')
  if (estimate !== null) return { value: `≈${count(estimate)}`, detail: `${count(low)} to ${count(high)}; ${labels}` }
  if (low) return { value: `at least ${count(low)}`, detail: `could be up to ${count(high)}; ${labels}` }
  return { value: high === 1 ? DASH : `at most ${count(high)}`, detail: labels }
}
