import { sumBy } from 'es-toolkit'
import { spanOf } from '@/domain/days'
import { type Filter, isNarrowed } from '@/domain/filter'
import type { Gate } from '@/domain/gates/gate'
import { type ReportedPause, reportedPause } from '@/domain/modes/withheld'
import { type Bypasses, momentOf, type ReportFlag } from '@/domain/reports/report'
import type { Store } from '@/server/store/database/database'
import { listFlags } from '../flags/flags'
import { countSpell, listSpells } from '../modes/spells'
import { countNotes } from '../notes/count-notes'
import { notedRuns } from '../notes/noted-runs'

const LATEST_BYPASSES = 50

/** The flags that were open as the week ended, or that changed during it. */
export async function weekFlags(db: Store, filter: Filter, gates: Gate[]): Promise<ReportFlag[]> {
  const { start, end } = spanOf(filter, db.zone)
  const flags = await listFlags(db, isNarrowed(filter) ? { gateIds: gates.map(({ id }) => id) } : {})
  return flags.flatMap(({ id, gate, kind, reason, history }) => {
    const last = history.findLast(({ at }) => at < end)
    if (!last || (last.status !== 'open' && last.at < start)) return []
    return { id, gate, kind, reason, status: last.status, changed: last.at >= start }
  })
}

export async function weekBypasses(db: Store, filter: Filter): Promise<Bypasses> {
  const counts = await countNotes(db, filter, 'bypass', ['gateId', 'gate', 'persona'])
  const latest = await notedRuns(db, filter, 'bypass', LATEST_BYPASSES)
  return {
    total: sumBy(counts, ({ runs }) => runs),
    counts,
    latest: latest.map((run) => momentOf(run, run.said || null)),
  }
}

/** The pauses that touch a week, each with what it had let through by `end`. */
export async function weekPauses(db: Store, filter: Filter, end: number): Promise<ReportedPause[]> {
  const pauses: ReportedPause[] = []
  for (const spell of await listSpells(db, filter)) {
    if (spell.mode === 'paused') pauses.push(reportedPause(await countSpell(db, spell, end)))
  }
  return pauses
}
