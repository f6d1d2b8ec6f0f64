import { uniq } from 'es-toolkit'
import type { Filter } from '@/domain/filter'
import { type Cover, dismissalOf } from '@/domain/findings/dismissal'
import { beginningOf, type TracedFinding } from '@/domain/findings/episode'
import type { Findings, ListedFinding } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'
import { hasMemory, revisionOf, workOut } from '@/server/store/database/remember'
import { readCautions } from '../review/cautions'
import { withCommands } from './commands'
import { readCovers } from './stored-traces'
import { tracedFindings } from './traced-findings'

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

/** Where a fix would extend a gate that has not earned it, says what to do first in its place. */
async function withCautions(db: Store, filter: Filter, { open, dismissed }: Findings): Promise<Findings> {
  const urged = [...open, ...dismissed].flatMap(({ extension, gateId }) => (extension && gateId) || [])
  const cautions = await readCautions(db, filter, uniq(urged))
  const heeding = <Each extends ListedFinding>({ extension, ...finding }: Each): Each => {
    const caution = cautions.get(finding.gateId ?? 0)
    if (!extension || !caution) return finding as Each
    const fix = finding.fix.replace(extension, () => caution.why)
    return { ...finding, fix, evidence: [...finding.evidence, caution.link], command: null } as Each
  }
  return { open: open.map(heeding), dismissed: dismissed.map(heeding) }
}

/** The episodes that hold as the range ends, with those that share a cause as one finding. Worst first. */
export async function listFindings(db: Store, filter: Filter, now: number, gateId?: number): Promise<Findings> {
  const { open, dismissed } = sortOut(await tracedFindings(db, filter, now, gateId), await readCovers(db))
  const work = async () => withCautions(db, filter, { open: await withCommands(db, filter, open), dismissed })
  return hasMemory(db) ? workOut(await revisionOf(db), work) : work()
}

/** The same, with the dismissals as they stood at `asOf`. */
export async function findingsAsOf(db: Store, filter: Filter, now: number, asOf: number): Promise<Findings> {
  return withCautions(db, filter, sortOut(await tracedFindings(db, filter, now), await readCovers(db, asOf), asOf))
}
