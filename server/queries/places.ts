import sql from 'sql-template-tag'
import type { Store } from '../database/database'
import { PERSONA } from './series-filter'

export interface Repo {
  id: number
  key: string
  name: string
  persona: string | null
}

export function allRepos(db: Store): Promise<Repo[]> {
  return db.rows(sql`SELECT "id", "key", "name", "persona" FROM "Repo" ORDER BY "name"`)
}

export async function allPersonas(db: Store): Promise<string[]> {
  const rows = await db.rows<{ persona: string }>(sql`
    SELECT DISTINCT ${PERSONA} AS "persona" FROM "Series" s JOIN "Repo" p ON p."id" = s."repoId"
    WHERE s."grain" = 'place' ORDER BY 1`)
  return rows.map(({ persona }) => persona)
}
