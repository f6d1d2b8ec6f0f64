import { defaultRange } from '@/domain/days'
import type { Finding } from '@/domain/findings/finding'
import { listFindings } from '@/server/read/findings/list-findings'
import type { Database, Store } from '@/server/store/database/database'

async function changesSinceTracked(db: Store, open: Finding[]): Promise<{ opened: Finding[]; closedIds: number[] }> {
  const spells = await db.prisma.findingSpell.findMany({ where: { closedAt: null } })
  const same = (a: { key: string; severity: string }, b: { key: string; severity: string }): boolean =>
    a.key === b.key && a.severity === b.severity
  return {
    opened: open.filter((finding) => !spells.some((spell) => same(spell, finding))),
    closedIds: spells.filter((spell) => !open.some((finding) => same(spell, finding))).map((spell) => spell.id),
  }
}

/** Notes which findings of the default view have opened or closed since the last look. */
export async function trackFindings(db: Database, now: number): Promise<void> {
  const { open } = await listFindings(db, defaultRange(now, db.zone), now)
  const pending = await changesSinceTracked(db, open)
  if (pending.opened.length + pending.closedIds.length === 0) return
  await db.write(async (tx) => {
    // Another server may have noted them meanwhile.
    const { opened, closedIds } = await changesSinceTracked(tx, open)
    await tx.prisma.findingSpell.updateMany({ where: { id: { in: closedIds } }, data: { closedAt: now } })
    await tx.prisma.findingSpell.createMany({
      data: opened.map(({ key, kind, severity, gate, message, repos }) => ({
        key,
        kind,
        severity,
        gate,
        message,
        repos: JSON.stringify(repos),
        openedAt: now,
      })),
    })
  })
}
