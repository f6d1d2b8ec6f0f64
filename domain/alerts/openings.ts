import { groupBy } from '@/core/group-by'
import { SEVERITIES, type Severity } from '@/core/vocabulary'
import { DAY_MS } from '../days'
import type { Spell } from '../reports/changes'

/** A finding that comes back within this of closing is the same one. After longer, it has happened again. */
export const SAME_FINDING_WITHIN_MS = DAY_MS

/** Each open finding of at least this severity, dated from when it became so. Spells come oldest first. */
export function openings(spells: readonly Spell[], least: Severity): Spell[] {
  const severe = spells.filter(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least))
  return [...groupBy(severe, ({ key }) => key).values()]
    .map((own) =>
      own.reduce((earlier, spell) =>
        spell.openedAt - (earlier.closedAt ?? spell.openedAt) < SAME_FINDING_WITHIN_MS
          ? { ...spell, openedAt: earlier.openedAt }
          : spell,
      ),
    )
    .filter(({ closedAt }) => closedAt === null)
}
