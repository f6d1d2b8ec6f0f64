import sql from 'sql-template-tag'
import type { VersionSpell } from '@/domain/versions'
import { allOf } from '../database/bulk'
import type { Store } from '../database/database'

/** Oldest first. */
export function versionSpells(
  db: Store,
  { gateId, repo }: { gateId?: number; repo?: string } = {},
): Promise<VersionSpell[]> {
  return db.rows(sql`
    SELECT h."gateId", v."handlerId", p."name" AS "repo", v."hash", v."firstAt", v."lastAt", v."script", v."condition", v."timeout", v."async"
    FROM "Version" v JOIN "Handler" h ON h."id" = v."handlerId" JOIN "Repo" p ON p."id" = v."repoId"
    WHERE ${allOf([gateId !== undefined && sql`h."gateId" = ${gateId}`, repo !== undefined && sql`p."name" = ${repo}`])}
    ORDER BY v."firstAt"`)
}
