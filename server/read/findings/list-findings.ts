import type { Filter } from '@/domain/filter'
import { type Cover, dismissalOf } from '@/domain/findings/dismissal'
import { beginningOf, type TracedFinding } from '@/domain/findings/episode'
import type { Findings } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'
import { withCommands } from './commands'
import { readCovers } from './stored-traces'
import { tracedFindings } from './traced-findings'
import { withCautions } from './with-cautions'

function sortOut(all: readonly TracedFinding[], covers: readonly Cover[], asOf = Number.POSITIVE_INFINITY): Findings {
  const findings: Findings = { open: [], dismissed: [] }
  for (const each of all) {
    const { traces, dismissal: given, ...rest } = each
    const since = beginningOf(each)
    const finding = { ...rest, since: since === null ? null : new Date(since).toISOString() }
    const dismissal = given && given.dismissedAt < asOf ? given : dismissalOf(each, covers)
    if (dismissal) findings.dismissed.push({ ...finding, dismissal })
    else findings.open.push(finding)
  }
  return findings
}

/** The episodes that hold as the range ends, with those that share a cause as one finding. Worst first. */
export async function listFindings(db: Store, filter: Filter, now: number, gateId?: number): Promise<Findings> {
  const { open, dismissed } = sortOut(await tracedFindings(db, filter, now, gateId), await readCovers(db))
  return withCautions(db, filter, { open: await withCommands(db, filter, open), dismissed })
}

/** The same, with the dismissals as they stood at `asOf`. */
export async function findingsAsOf(db: Store, filter: Filter, now: number, asOf: number): Promise<Findings> {
  return withCautions(db, filter, sortOut(await tracedFindings(db, filter, now), await readCovers(db, asOf), asOf))
}
