import { setImmediate } from 'node:timers/promises'
import { groupBy } from '@/core/group-by'
import { removeFile } from '../files/shared-files'
import { readPrivacy } from '../privacy/privacy'
import { rememberRepos } from '../repos/known-repos'
import { listCaptures, removeCapture } from '../spool/captures'
import { recordLoss } from '../spool/losses'
import { closeOpenSegment, hasSegments, keepRuns, listSegments, readSegment, sealSegments } from '../spool/segments'
import { enforceSizeCap } from '../spool/size-cap'
import { type CollectedRuns, collectBatches } from './collect'
import type { Uplink } from './uplink'

/** After this, old segments give way to new runs until the next round. */
const SEGMENT_TURN_MS = 500

/** For writes that can wait: on a full disk, the shipping that they would hold up is what makes room. */
export function unlessDiskIsFull(write: () => void): void {
  try {
    write()
  } catch (error) {
    if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

async function shipBatch({ runs, sources, lost }: CollectedRuns, uplink: Uplink): Promise<void> {
  if (runs.length > 0) {
    const shouldSeal = !(await uplink.send(runs)) && keepRuns(runs)
    sources.forEach(removeCapture)
    unlessDiskIsFull(() => {
      rememberRepos(runs.flatMap(({ repo }) => repo ?? []))
      if (shouldSeal) sealSegments()
    })
    if (shouldSeal) enforceSizeCap(Date.now())
  }
  for (const [kind, alike] of groupBy(lost, (each) => each.kind)) {
    unlessDiskIsFull(() => {
      recordLoss(kind, alike.length, Date.now())
      for (const { files } of alike) removeCapture(files)
    })
  }
}

async function shipSegments(uplink: Uplink): Promise<boolean> {
  if (!hasSegments() || !(await uplink.isUp())) return false
  closeOpenSegment()
  const segments = listSegments()
  // Each failure moves the start along, so that a segment that the server chokes on holds up no others.
  const start = uplink.failures % segments.length
  const turnEndsAt = performance.now() + SEGMENT_TURN_MS
  for (const segment of [...segments.slice(start), ...segments.slice(0, start)]) {
    if (!(await uplink.send(readSegment(segment, Date.now())))) return false
    removeFile(segment.path)
    if (performance.now() > turnEndsAt) break
  }
  return true
}

/** One round: new runs first, to the server or else into a segment, then older ones. Says whether there was work. */
export async function shipOnce(uplink: Uplink): Promise<boolean> {
  readPrivacy()
  const captures = listCaptures()
  let hasMoved = false
  for (const batch of collectBatches(captures)) {
    await shipBatch(batch, uplink)
    hasMoved ||= batch.sources.length > 0
    // Lets the lease be renewed during a long backlog.
    await setImmediate()
  }
  const hasDrained = await shipSegments(uplink)
  await uplink.report()
  return hasMoved || hasDrained || captures.some(({ parts }) => parts.has('run'))
}
