import { sumBy } from 'es-toolkit'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { isPass } from '@/core/vocabulary'
import { removeFile } from '../files/shared-files'
import { withoutText } from '../privacy/without-text'
import { recordLoss } from './losses'
import { listSegments, readSegment, type Segment, segmentBytes, writeSegment } from './segments'

const MAX_SPOOL_BYTES = 256 * 1024 * 1024

const isPlainPass = ({ verdict, fault }: SanitizedRun): boolean => isPass(verdict) && !fault

function shedInputsOfPasses(segment: Segment, now: number): void {
  const runs = readSegment(segment, now)
  const lean = runs.map((run) => (isPlainPass(run) ? { ...run, input: withoutText(run).input, trimmed: true } : run))
  if (runs.length > 0) writeSegment(lean, { isLean: true })
  recordLoss('shed', runs.filter(isPlainPass).length, now)
  removeFile(segment.path)
}

/**
 * Brings sealed segments under the cap, oldest first: sheds the inputs of passes, and only when none are left drops
 * runs. It drops whole segments, since dropping the passes alone would raise every fire rate.
 */
export function enforceSizeCap(now: number, maxBytes = MAX_SPOOL_BYTES): void {
  for (;;) {
    const segments = listSegments()
    const [oldest] = segments
    if (!oldest || sumBy(segments, segmentBytes) <= maxBytes) return
    const unshed = segments.find(({ isLean }) => !isLean)
    if (unshed) {
      shedInputsOfPasses(unshed, now)
    } else {
      recordLoss('evicted', oldest.count, now)
      removeFile(oldest.path)
    }
  }
}
