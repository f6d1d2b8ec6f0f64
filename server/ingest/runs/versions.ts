import { sql } from 'kysely'
import type { Store } from '@/server/store/database/database'
import { coalesce, col } from '@/server/store/database/expressions'
import { greatest, least, sent, upsertRows } from '@/server/store/database/insert'
import type { Row } from '@/server/store/database/tables'
import { addToStints, type VersionRun } from '@/server/store/runs/stints'
import type { LinkedRun } from '../link/link-runs'

type Version = LinkedRun['wiring'] & {
  handlerId: number
  repoId: number
  hash: string
  firstAt: number
  lastAt: number
}

export async function recordVersions(tx: Store, runs: readonly LinkedRun[]): Promise<void> {
  const versions = new Map<string, Version>()
  const now = Date.now()
  const versionRuns: VersionRun[] = []
  for (const { handlerId, repoId, version: hash, wiring, columns, enforced } of runs) {
    const key = `${handlerId} ${repoId} ${hash}`
    // A clock that runs ahead must not keep a replaced version current.
    const at = Math.min(columns.startedAt, now)
    const version = versions.get(key) ?? { handlerId, repoId, hash, firstAt: at, lastAt: at, ...wiring }
    if (at > version.lastAt) Object.assign(version, wiring, { lastAt: at })
    version.firstAt = Math.min(version.firstAt, at)
    versions.set(key, version)
    // A version is not deployed while it has no effect.
    if (enforced) versionRuns.push({ handlerId, repoId, version: hash, at, checkout: columns.checkout })
  }
  const newest = <Name extends 'condition' | 'timeout' | 'async'>(name: Name) =>
    sql<
      Row<'Version'>[Name]
    >`CASE WHEN ${sent('Version', 'lastAt')} >= ${col('Version.lastAt')} THEN ${sent('Version', name)} ELSE ${sql.id('Version', name)} END`
  const merged = {
    ...least('Version', 'firstAt'),
    ...greatest('Version', 'lastAt'),
    script: coalesce(sent('Version', 'script'), col('Version.script')),
    condition: newest('condition'),
    timeout: newest('timeout'),
    async: newest('async'),
  }
  await upsertRows(tx, 'Version', [...versions.values()], ['handlerId', 'repoId', 'hash'], merged)
  if (versionRuns.length > 0) await addToStints(tx, versionRuns)
}
