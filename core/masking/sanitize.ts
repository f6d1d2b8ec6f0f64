import { adapterOf, agent, type Judgement, judgeRun } from '../agents'
import { LONGEST_HASHED_KEY } from '../memoize'
import { DEFAULT_AGENT } from '../vocabulary'
import { type HookInput, type Run, unknownFieldsOf } from '../wire/run'
import { namesSecretFile } from './files'
import { Masker, type TextKind } from './mask'
import { Sanitizer, safeText, storableText } from './sanitize-value'

/** A run that is judged, and safe to send and to store. */
export type SanitizedRun = Run & Judgement & { masked: boolean; trimmed: boolean }

interface SanitizedInput {
  input: HookInput
  masked: boolean
  trimmed: boolean
  changed: boolean
  /** A gate that was shown a secret file may repeat it. */
  outputKind: TextKind
  /** It knows the input's secrets. */
  masker: Masker
}

export const MAX_REASON_CHARACTERS = 4000
/** These identify a gate, a repo or a persona, so they are never trimmed. The schema bounds them. */
const NAME_FIELDS = ['command', 'gate', 'repo', 'persona', 'version', 'script'] as const

/** Masks and trims every text in a JSON value. An object with `tool_input` and `tool_response` is read as a tool call. */
export function sanitizeValue<Json>(json: Json): Json {
  return new Sanitizer().value(json)
}

function judgementOf(run: Run): Judgement {
  const name = run.agent ?? DEFAULT_AGENT
  const { fault = null, reason, injectedChars } = run
  // No sender can know what an agent that was never tried does with a result.
  const verdict = adapterOf(name) && run.verdict
  if (verdict && reason !== undefined && injectedChars !== undefined) return { verdict, fault, reason, injectedChars }
  const { input, exitCode, stdout, stderr, timedOut, handler } = run
  const judged = judgeRun(name, { event: input.hook_event_name, input, exitCode, stdout, stderr, timedOut, handler })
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

function outputKindOf(input: HookInput | null): TextKind {
  return namesSecretFile(input && agent.commonFields(input).tool_input) ? 'quoting' : 'plain'
}

function sanitizeInput(raw: HookInput, masker = new Masker()): SanitizedInput {
  const sanitizer = new Sanitizer(masker)
  const input = sanitizer.value(raw)
  // Trimming may have left out any field, but a run cannot do without this one.
  input.hook_event_name = safeText(raw.hook_event_name)
  const outputKind = outputKindOf(raw)
  return { input, masked: sanitizer.masked, trimmed: sanitizer.trimmed, changed: sanitizer.changed, outputKind, masker }
}

/** What is masked anywhere in a run is masked all over it. A secret that only the gate's output gives away is rare, and costs a second go. */
function sanitizeAround(run: Run, safe: SanitizedInput): SanitizedRun {
  const masker = new Masker(safe.masker)
  const result = withOutputs(run, safe, masker)
  if (!masker.learn()) return result
  const again = sanitizeInput(run.input, masker)
  return withOutputs(run, JSON.stringify(again.input) === JSON.stringify(safe.input) ? safe : again, masker)
}

function withOutputs(run: Run, { input, masked, trimmed, outputKind }: SanitizedInput, masker: Masker): SanitizedRun {
  const { verdict, fault, reason, injectedChars } = judgementOf(run)
  const outputs = new Sanitizer(masker)
  const result: SanitizedRun = {
    id: storableText(run.id),
    startedAt: run.startedAt,
    durationMs: run.durationMs,
    command: run.command,
    input,
    exitCode: run.exitCode,
    stdout: outputs.text(run.stdout, outputKind),
    stderr: outputs.text(run.stderr, outputKind),
    verdict,
    fault,
    reason: reason && outputs.text(reason, outputKind, MAX_REASON_CHARACTERS),
    injectedChars,
    masked: masked || run.masked === true,
    trimmed: trimmed || run.trimmed === true,
  }
  for (const field of NAME_FIELDS) {
    const name = run[field]
    if (name !== undefined) (result as Record<string, unknown>)[field] = name && safeText(name)
  }
  if (run.agent) result.agent = run.agent
  if (run.enforced === false) result.enforced = false
  if (run.codeHash) result.codeHash = run.codeHash
  if (run.timedOut !== undefined) result.timedOut = run.timedOut
  if (run.notes) result.notes = outputs.fitted(run.notes)
  if (run.handler) result.handler = outputs.fitted(run.handler)
  const unknownFields = unknownFieldsOf(run)
  return unknownFields ? { ...unknownFieldsOf(outputs.fitted(unknownFields)), ...result } : result
}

/** Judges a run from its untouched output, then masks and trims it. Doing so twice changes nothing. */
export function sanitizeRun(run: Run): SanitizedRun {
  return sanitizeAround(run, sanitizeInput(run.input))
}

/** Masks again the texts of a run that was stored, whose input may have expired. */
export function sanitizeTexts<
  Texts extends Pick<SanitizedRun, 'stdout' | 'stderr' | 'reason'> & { input: HookInput | null },
>(texts: Texts): Texts {
  const { input, stdout, stderr, reason, ...rest } = texts
  const sanitizer = new Sanitizer()
  const kind = outputKindOf(input)
  const sanitized = () => ({
    input: input && { ...sanitizer.fitted(input), hook_event_name: input.hook_event_name },
    stdout: sanitizer.text(stdout, kind),
    stderr: sanitizer.text(stderr, kind),
    reason: reason && sanitizer.text(reason, kind, MAX_REASON_CHARACTERS),
    ...Object.fromEntries(Object.entries(rest).map(([field, value]) => [field, sanitizer.fitted(value)])),
  })
  const first = sanitized()
  return (sanitizer.masker.learn() ? sanitized() : first) as Texts
}

/** An input as it is stored. */
export interface InputText {
  json: string
  masked: boolean
  trimmed: boolean
}

/** As `sanitizeRun`, but what the runs share is done once. Runs that read equal inputs share one `inputText`. */
export function sanitizeRuns(runs: readonly Run[]): { run: SanitizedRun; inputText: InputText }[] {
  const known = new Map<string, { safe: SanitizedInput; inputText?: InputText }>()
  const results: ReturnType<typeof sanitizeRuns> = []
  for (const raw of runs) {
    const key = comparableText(raw.input)
    const shared = (key && known.get(key)) || { safe: sanitizeInput(raw.input) }
    if (key) known.set(key, shared)
    const run = sanitizeAround(raw, shared.safe)
    if (run.input !== shared.safe.input) {
      results.push({ run, inputText: { json: JSON.stringify(run.input), masked: run.masked, trimmed: run.trimmed } })
      continue
    }
    shared.inputText ??= {
      json: key && !shared.safe.changed ? key : JSON.stringify(run.input),
      masked: run.masked,
      trimmed: run.trimmed,
    }
    results.push({ run, inputText: shared.inputText })
  }
  return results
}

/** Null where the input is too deep to print, or too long for a Map to tell from others of its length quickly. */
function comparableText(input: HookInput): string | null {
  try {
    const text = JSON.stringify(input)
    return text.length <= LONGEST_HASHED_KEY ? text : null
  } catch {
    return null
  }
}
