import { sumBy } from 'es-toolkit'
import { captureStartedAt, listCaptures } from './captures'
import { readLosses } from './losses'
import { listSegments } from './segments'

/** The runs that the server does not have yet, those still running included. */
export function readBacklog(): { raw: number; masked: number; oldestAt: number | null } {
  const starts = listCaptures().flatMap((files) => captureStartedAt(files) ?? [])
  const segments = listSegments({ includingOpen: true }).filter(({ count }) => count > 0)
  const times = [...starts, ...segments.map(({ oldestAt }) => oldestAt)]
  return {
    raw: starts.length,
    masked: sumBy(segments, ({ count }) => count),
    oldestAt: times.length > 0 ? Math.floor(times.reduce((a, b) => Math.min(a, b))) : null,
  }
}

/** When the oldest run that still waits in the spool began. */
export function oldestUnshippedAt(): number | null {
  return readBacklog().oldestAt
}

/** When a tap's run last went missing altogether. */
export function lastDropAt(): number | null {
  const drops = readLosses().filter(({ kind }) => kind !== 'shed' && kind !== 'unknown-trace')
  return drops.length > 0 ? Math.max(...drops.map(({ lastAt }) => lastAt)) : null
}
