import type { SanitizedRun } from '../protocol/sanitize'
import { UserError } from '../protocol/user-error'
import { type CaptureFiles, readCapture, removeCapture, removeStrayFiles } from '../spool/captures'
import { captureToRun } from './capture-to-run'
import { GateFacts } from './gate-facts'

const BATCH_RUNS = 500
const BATCH_CHARACTERS = 8_000_000

export interface Batch {
  runs: SanitizedRun[]
  /** To be removed once the runs are safe elsewhere. */
  sources: CaptureFiles[]
  /** To be removed once they are counted. */
  damaged: CaptureFiles[]
}

/** A fault of the machine or of the settings may pass, and must delete nothing. Any other lies in the capture. */
function mayPass(error: unknown): boolean {
  const { syscall, code } = error as NodeJS.ErrnoException
  // A capture that may not be read is one that a hook left while it ran under sudo.
  return error instanceof UserError || (syscall !== undefined && code !== 'EACCES')
}

/** Adds a capture to the batch if it has finished, and returns how much was read. */
function collectOne(files: CaptureFiles, batch: Batch, facts: GateFacts): number {
  const now = Date.now()
  const capture = readCapture(files, now)
  if (capture === 'gone') removeStrayFiles(files, now)
  if (capture === 'damaged') batch.damaged.push(files)
  if (typeof capture === 'string') return 0
  const run = captureToRun(capture, facts)
  if (run) {
    batch.runs.push(run)
    batch.sources.push(files)
  } else {
    removeCapture(files)
  }
  return capture.stdin.length + capture.stdout.length + capture.stderr.length + capture.notes.length
}

/** Turns the finished captures into runs, a batch at a time, so that memory does not grow with the backlog. */
export function* collectBatches(captures: CaptureFiles[]): Generator<Batch> {
  const waiting = captures.toReversed()
  while (waiting.length > 0) {
    const batch: Batch = { runs: [], sources: [], damaged: [] }
    const facts = new GateFacts()
    let characters = 0
    while (batch.runs.length < BATCH_RUNS && characters < BATCH_CHARACTERS) {
      const files = waiting.pop()
      if (!files) break
      try {
        characters += collectOne(files, batch, facts)
      } catch (error) {
        if (mayPass(error)) throw error
        batch.damaged.push(files)
      }
    }
    batch.runs.sort((a, b) => a.startedAt - b.startedAt)
    yield batch
  }
}
