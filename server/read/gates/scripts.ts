import type { Store } from '@/server/store/database/database'

/** A version's masked script, from any repo that sent it. */
export async function scriptOf(db: Store, version: string): Promise<string | null> {
  return (await db.prisma.script.findFirst({ where: { version }, orderBy: { repoId: 'asc' } }))?.text ?? null
}

/** The versions that a gate has in each repo's settings now. */
export async function wiredVersions(db: Store, gateId: number): Promise<{ repo: string; version: string }[]> {
  const wirings = await db.prisma.wiring.findMany({
    where: { handler: { gateId }, until: null },
    select: { version: true, repo: { select: { name: true } } },
  })
  return wirings.map(({ repo, version }) => ({ repo: repo.name, version }))
}
