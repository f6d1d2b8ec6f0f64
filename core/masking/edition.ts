import { adapterOf } from '../agents'
import { DEFAULT_AGENT } from '../vocabulary'
import type { Run } from '../wire/run'
import { MAX_REASON_CHARACTERS, type SanitizedRun } from './sanitize'
import { isWithinLimits } from './sanitize-value'

/**
 * Raise it whenever masking learns something. Our client stamps what it has masked with it, and a server of the same
 * edition does not mask that again. A server of a later one does, and reads its database again too.
 */
export const MASKING_EDITION = 2

/** Whether a run that is known to be masked is also judged and trimmed, so that `sanitizeRun` would add nothing. */
export function isSanitized(run: Run): run is SanitizedRun {
  const { verdict, fault, reason, injectedChars, masked, trimmed } = run
  if ([verdict, fault, reason, injectedChars, masked, trimmed].includes(undefined)) return false
  const isUnjudged = verdict === 'unknown' && !fault && !reason && !injectedChars
  if (!isUnjudged && !adapterOf(run.agent ?? DEFAULT_AGENT)) return false
  return (reason?.length ?? 0) <= MAX_REASON_CHARACTERS && isWithinLimits(run)
}
