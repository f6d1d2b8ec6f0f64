import { join } from 'node:path'
import type { Verdict } from '@/core/vocabulary'
import { EXPECTATIONS } from '@/core/wire/gate-tests'
import { readSmallFile, statOrNull } from '@/hooks-client/files/read-file'
import type { GateCase } from './case-schema'
import type { GateOutcome } from './run-gate'

const MAX_LEFT_FILE_BYTES = 16 * 1024 * 1024

/** Why an outcome fails its case, or null where it meets it. */
export function caseFailure(entry: GateCase, outcome: GateOutcome, projectDir: string): string | null {
  const wanted: readonly Verdict[] = EXPECTATIONS[entry.expect]
  // A gate that never started has proved nothing, not even a pass.
  if (!outcome.ran || outcome.fault || !wanted.includes(outcome.verdict)) return describeOutcome(outcome)
  if (entry.says !== undefined && !contains(`${outcome.reason ?? ''}\n${outcome.stdout}`, entry.says)) {
    return `The gate does not say "${entry.says}".${saying(outcome)}`
  }
  for (const [path, text] of Object.entries(entry.leaves ?? {})) {
    const exists = statOrNull(join(projectDir, path)) !== null
    if (exists !== (text !== null)) return exists ? `${path} should not exist.` : `${path} was not written.`
    const content = readSmallFile(join(projectDir, path), MAX_LEFT_FILE_BYTES) ?? ''
    if (text && !contains(String(content), text)) return `${path} does not contain "${text}".`
  }
  return null
}

/** An accent is the same whether an editor saved it with its letter or after it. */
function contains(text: string, part: string): boolean {
  return text.normalize().includes(part.normalize())
}

export function describeOutcome(outcome: GateOutcome): string {
  const { ran, fault, verdict, exitCode } = outcome
  if (!ran) return 'The gate is never started: its matcher or `if` leaves this out.'
  if (fault === 'crash-block') return `The gate blocks only because it crashes.${saying(outcome)}`
  if (fault === 'crash-pass') return `The gate crashes, and the action goes ahead unchecked.${saying(outcome)}`
  if (fault === 'lost-block') {
    const cause =
      outcome.advice ??
      (exitCode === 1 ? 'Exit 1 does not block; exit 2 does.' : 'Claude Code does not honour it in this form.')
    return `The gate tries to block, but the action goes through. ${cause}${saying(outcome)}`
  }
  if (verdict === 'timeout') return 'The gate times out, which lets the action through.'
  if (verdict === 'error')
    return `The gate fails${exitCode ? ` with exit ${exitCode}` : ''}, which blocks nothing.${saying(outcome)}`
  return `The verdict is ${verdict}.${saying(outcome)}`
}

function saying({ reason }: GateOutcome): string {
  return reason ? `\n${reason.slice(0, 600)}` : ''
}
