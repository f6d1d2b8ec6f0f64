import { maskText } from './mask'
import { namesSecretFile } from './mask-files'
import type { Run } from './run'
import { Sanitizer, storableText } from './sanitize-value'
import { judge } from './verdict'
import type { Fault, Verdict } from './vocabulary'

/** A run that is judged, and safe to send and to store. */
export type SanitizedRun = Run & {
  verdict: Verdict
  fault: Fault | null
  reason: string | null
  injectedChars: number
  masked: boolean
  trimmed: boolean
}

const MAX_REASON_CHARACTERS = 4000
/** These identify a gate, a repo or a persona, so they are never trimmed. The schema bounds them. */
const NAME_FIELDS = ['command', 'gate', 'repo', 'persona', 'version', 'script'] as const

/** Masks and trims every text in a JSON value. An object with `tool_input` and `tool_response` is read as a tool call. */
export function sanitizeValue<Json>(json: Json): Json {
  return new Sanitizer().value(json)
}

function judgementOf(run: Run): Pick<SanitizedRun, 'verdict' | 'fault' | 'reason' | 'injectedChars'> {
  const { verdict, fault = null, reason, injectedChars } = run
  if (verdict && reason !== undefined && injectedChars !== undefined) return { verdict, fault, reason, injectedChars }
  const { exitCode, stdout, stderr, timedOut, handler } = run
  const judged = judge({ event: run.input.hook_event_name, exitCode, stdout, stderr, timedOut, handler })
  if (!verdict) return judged
  // The sender's verdict stands. What it left out is taken from the output only where the output agrees with it.
  const rest = judged.verdict === verdict ? judged : { fault: null, reason: null, injectedChars: 0 }
  return {
    verdict,
    fault: run.fault === undefined ? rest.fault : fault,
    reason: reason === undefined ? rest.reason : reason,
    injectedChars: injectedChars ?? rest.injectedChars,
  }
}

/** Judges a run from its untouched output, then masks and trims it. Doing so twice changes nothing. */
export function sanitizeRun(run: Run): SanitizedRun {
  const { id, startedAt, durationMs, exitCode, input, stdout, stderr, notes, handler, ...others } = run
  const { command, gate, repo, persona, version, script, timedOut, ...rest } = others
  const { verdict, fault, reason, injectedChars, masked, trimmed, ...unknownFields } = rest
  const judgement = judgementOf(run)
  const inputs = new Sanitizer()
  const outputs = new Sanitizer()
  const outputKind = namesSecretFile(input.tool_input) ? 'quoting' : 'plain'
  const result: SanitizedRun = {
    ...outputs.value(unknownFields),
    ...judgement,
    id: storableText(id),
    startedAt,
    durationMs,
    exitCode,
    command,
    input: { ...inputs.value(input), hook_event_name: maskText(storableText(input.hook_event_name)) },
    stdout: outputs.text(stdout, outputKind),
    stderr: outputs.text(stderr, outputKind),
    reason: judgement.reason && outputs.text(judgement.reason, outputKind, MAX_REASON_CHARACTERS),
    masked: masked === true || inputs.masked,
    trimmed: trimmed === true || inputs.trimmed,
  }
  if (timedOut !== undefined) result.timedOut = timedOut
  if (notes) result.notes = outputs.value(notes)
  if (handler) result.handler = outputs.value(handler)
  for (const field of NAME_FIELDS) {
    const name = run[field]
    if (typeof name === 'string') result[field] = maskText(storableText(name))
  }
  return result
}
