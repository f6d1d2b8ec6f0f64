import { agent } from '@/core/agents'
import { MASKING_EDITION } from '@/core/masking/edition'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { UserError } from '@/core/user-error'
import type { LossKind } from '@/core/wire/losses'
import { MAX_BATCH_RUNS } from '@/core/wire/run'
import { readPrivacy } from '../privacy/privacy'
import { mayRetell, touchesPrivate } from '../privacy/touches'
import { withoutText } from '../privacy/without-text'
import { type Capture, type CaptureFiles, readCapture, removeCapture, removeStrayFiles } from '../spool/captures'
import { parseStdin } from '../spool/read-input'
import { captureToRun } from './capture-to-run'
import { GateFacts } from './gate-facts'

const BATCH_CHARACTERS = 8_000_000
/** The fields of an input that hold the agent's own words. */
const REPLY_FIELDS = ['llm_request', 'last_assistant_message', 'delta', 'compact_summary']

export interface CollectedRuns {
  runs: SanitizedRun[]
  /** To be removed once the runs are safe elsewhere. */
  sources: CaptureFiles[]
  /** To be removed once they are counted. */
  lost: { kind: LossKind; files: CaptureFiles }[]
}

/** A fault of the machine or of the settings may pass, and must delete nothing. Any other lies in the capture. */
function mayPass(error: unknown): boolean {
  const { syscall, code } = error as NodeJS.ErrnoException
  // A capture that may not be read is one that a hook left while it ran under sudo.
  return error instanceof UserError || (syscall !== undefined && code !== 'EACCES')
}

/** Goes by the whole capture: trimming may have cut the path and left the content. */
function touchesPrivateFolder(
  { stdin, stdout, stderr, notes, header, judgement }: Capture,
  run: SanitizedRun,
): boolean {
  if (readPrivacy().folders.length === 0) return false
  const { fields } = parseStdin(stdin)
  const cwd = typeof fields.cwd === 'string' ? fields.cwd : header.cwd || '/'
  return touchesPrivate({
    session: sessionOf(run),
    at: run.startedAt,
    cwd,
    content: [fields, stdout, stderr, notes, judgement?.reason],
  })
}

const sessionOf = ({ input }: SanitizedRun): string => agent.readInput(input).sessionId ?? ''

function retellsPrivateFile(run: SanitizedRun): boolean {
  const input = agent.commonFields(run.input)
  const isReport = 'tool_response' in input && agent.toolKind(String(input.tool_name)) === 'subagent'
  return (isReport || REPLY_FIELDS.some((field) => field in input)) && mayRetell(sessionOf(run), run.startedAt)
}

/** Adds a capture to the batch if it has finished, and returns how much was read. */
function collectOne(files: CaptureFiles, batch: CollectedRuns, facts: GateFacts): number {
  const now = Date.now()
  const capture = readCapture(files, now)
  if (capture === 'gone') removeStrayFiles(files, now)
  if (capture === 'damaged') batch.lost.push({ kind: 'unwritable', files })
  if (capture === 'unknown-trace') batch.lost.push({ kind: capture, files })
  if (typeof capture === 'string') return 0
  const run = captureToRun(capture, facts)
  if (run) {
    batch.runs.push(touchesPrivateFolder(capture, run) ? withoutText(run) : run)
    batch.sources.push(files)
  } else {
    removeCapture(files)
  }
  return capture.stdin.length + capture.stdout.length + capture.stderr.length + capture.notes.length
}

/** Turns the finished captures into runs, a batch at a time, so that memory does not grow with the backlog. */
export function* collectBatches(captures: CaptureFiles[]): Generator<CollectedRuns> {
  const waiting = captures.toReversed()
  while (waiting.length > 0) {
    const batch: CollectedRuns = { runs: [], sources: [], lost: [] }
    const facts = new GateFacts()
    let characters = 0
    while (batch.runs.length < MAX_BATCH_RUNS && characters < BATCH_CHARACTERS) {
      const files = waiting.pop()
      if (!files) break
      try {
        characters += collectOne(files, batch, facts)
      } catch (error) {
        if (mayPass(error)) throw error
        batch.lost.push({ kind: 'unwritable', files })
      }
    }
    // Captures come in any order, so only now is it known what each session had touched.
    batch.runs = batch.runs.map((run) => (retellsPrivateFile(run) ? withoutText(run) : run))
    // Runs may wait in the spool while Gatewatch is upgraded, so each says which masker it has been through.
    for (const run of batch.runs) run.masking = MASKING_EDITION
    batch.runs.sort((a, b) => a.startedAt - b.startedAt)
    yield batch
  }
}
