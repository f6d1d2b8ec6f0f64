import writeFileAtomic from 'write-file-atomic'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { spoolPath } from '../files/home'
import { parseJsonLines } from '../files/json'
import { namesIn, readText, removeFile } from '../files/shared-files'
import { listCaptures, removeCapture } from '../spool/captures'
import type { Rejection } from '../spool/rejected'
import { keepRuns, listSegments, readSegment, sealSegments, writeSegment } from '../spool/segments'
import { collectBatches } from './collect'

/** Gives the very same run to keep it, another to replace it, or null to delete it. */
export type Sieve = (run: SanitizedRun) => SanitizedRun | null

function rejectedFiles(): string[] {
  return namesIn(spoolPath())
    .filter((name) => /^rejected.*\.jsonl$/.test(name))
    .map((name) => spoolPath(name))
}

const rejectionsIn = (path: string): Rejection[] => parseJsonLines(readText(path)) as Rejection[]

/** Every finished run that waits, or that the server refused. */
export function* spooledRuns(now: number): Generator<SanitizedRun> {
  for (const { runs } of collectBatches(listCaptures())) yield* runs
  for (const segment of listSegments({ includingOpen: true })) yield* readSegment(segment, now)
  for (const path of rejectedFiles()) yield* rejectionsIn(path).map(({ run }) => run)
}

/** Rewrites the spool. A shipper may be at work meanwhile: at worst a run is sent twice, which counts once. */
export function siftSpool(sieve: Sieve, now: number): void {
  // The tap's own files are unmasked, and may hold a text that the masked run does not show.
  for (const { runs, sources } of collectBatches(listCaptures())) {
    const kept = runs.flatMap((run) => sieve(run) ?? [])
    if (kept.length > 0) keepRuns(kept)
    sources.forEach(removeCapture)
  }
  sealSegments()
  for (const segment of listSegments()) {
    const runs = readSegment(segment, now)
    const sifted = runs.map(sieve)
    if (sifted.every((run, i) => run === runs[i])) continue
    const kept = sifted.filter((run) => run !== null)
    if (kept.length > 0) writeSegment(kept, segment)
    removeFile(segment.path)
  }
  // Nobody can tell what these hold, and their runs are already counted as lost.
  for (const name of namesIn(spoolPath('segments')))
    if (name.endsWith('.damaged')) removeFile(spoolPath('segments', name))
  for (const path of rejectedFiles()) {
    const lines = rejectionsIn(path).flatMap((rejection) => {
      const run = sieve(rejection.run)
      return run ? JSON.stringify({ ...rejection, run }) : []
    })
    writeFileAtomic.sync(path, lines.join('\n'), { mode: 0o600 })
  }
}
