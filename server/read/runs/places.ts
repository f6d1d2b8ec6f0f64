import type { Store } from '@/server/store/database/database'
import { PERSONA } from '@/server/store/runs/series-filter'

export interface Repo {
  id: number
  key: string
  name: string
  persona: string | null
}

export function allRepos(db: Store): Promise<Repo[]> {
  return db.prisma.repo.findMany({ orderBy: { name: 'asc' } })
}

export async function allPersonas(db: Store): Promise<string[]> {
  const rows = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(PERSONA.as('persona'))
    .distinct()
    .where('s.grain', '=', 'place')
    .orderBy('persona')
    .execute()
  return rows.map(({ persona }) => persona)
}

/** The agents that have run a gate. */
export async function allAgents(db: Store): Promise<string[]> {
  const series = db.sql.selectFrom('Series').select('agent').distinct().where('grain', '=', 'gate')
  return (await series.orderBy('agent').execute()).map(({ agent }) => agent)
}
