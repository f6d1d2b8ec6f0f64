import type { Filter } from '@/domain/filter'
import { type ReportedPause, reportedPause } from '@/domain/modes/reported-pause'
import type { Store } from '@/server/store/database/database'
import { countSpell, listSpells } from './spells'

/** The pauses that touch a week, each with what it had let through by `end`. */
export async function weekPauses(db: Store, filter: Filter, end: number): Promise<ReportedPause[]> {
  const pauses: ReportedPause[] = []
  for (const spell of await listSpells(db, filter)) {
    if (spell.mode === 'paused') pauses.push(reportedPause(await countSpell(db, spell, end)))
  }
  return pauses
}
