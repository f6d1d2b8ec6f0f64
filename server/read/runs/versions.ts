import type { VersionSpell } from '@/domain/gates/versions'
import type { Store } from '@/server/store/database/database'
import { allOf, eb } from '@/server/store/database/expressions'

/** Oldest first. */
export function versionSpells(
  db: Store,
  { gateId, repo }: { gateId?: number; repo?: string } = {},
): Promise<VersionSpell[]> {
  return db.sql
    .selectFrom('Version as v')
    .innerJoin('Handler as h', 'h.id', 'v.handlerId')
    .innerJoin('Repo as p', 'p.id', 'v.repoId')
    .select(['h.gateId', 'v.handlerId', 'p.name as repo', 'v.hash', 'v.firstAt', 'v.lastAt'])
    .select(['v.script', 'v.condition', 'v.timeout', 'v.async'])
    .where(allOf([gateId !== undefined && eb('h.gateId', '=', gateId), repo !== undefined && eb('p.name', '=', repo)]))
    .orderBy('v.firstAt')
    .execute()
}
