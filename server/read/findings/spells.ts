import type { Spell } from '@/domain/reports/changes'
import type { Store } from '@/server/store/database/database'

/** The spells that are open, or that closed at or after `since`. Oldest first. */
export async function spellsSince(db: Store, since: number): Promise<Spell[]> {
  const rows = await db.prisma.findingSpell.findMany({
    where: { OR: [{ closedAt: null }, { closedAt: { gte: since } }] },
    orderBy: { id: 'asc' },
  })
  return rows.map((row) => ({ ...row, repos: JSON.parse(row.repos) }) as Spell)
}
