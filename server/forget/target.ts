import sql, { type Sql } from 'sql-template-tag'
import type { ForgetCounts } from '@/domain/forget'
import type { Store } from '../database/database'

/** A session or a repo to be deleted, as conditions on the tables that hold it. */
export interface Target {
  kind: 'session' | 'repo'
  key: string
  /** A repo's name, or a session's key: what a filter calls it. */
  name: string
  /** Null where it is not stored. */
  id: number | null
  runs: Sql
  entries: Sql
  /** The sessions that began in it. */
  sessions: Sql
}

export async function sessionTarget(db: Store, key: string): Promise<Target> {
  const id = (await db.prisma.session.findUnique({ where: { key } }))?.id ?? null
  const own = sql`"sessionId" = ${id ?? -1}`
  return { kind: 'session', key, name: key, id, runs: own, entries: own, sessions: sql`"id" = ${id ?? -1}` }
}

/** By its name or its path. */
export async function repoTarget(db: Store, asked: string): Promise<Target> {
  const path = asked.replace(/(?<=.)\/+$/, '')
  const repo =
    (await db.prisma.repo.findUnique({ where: { name: asked } })) ??
    (await db.prisma.repo.findUnique({ where: { key: path } }))
  const own = sql`"repoId" = ${repo?.id ?? -1}`
  const runs = sql`"seriesId" IN (SELECT "id" FROM "Series" WHERE ${own})`
  const { key = path, name = asked, id = null } = repo ?? {}
  return { kind: 'repo', key, name, id, runs, entries: own, sessions: own }
}

/** The flags that have nothing to rest on but the target. */
export function flagsOf({ runs, sessions }: Target): Sql {
  const own = sql`"runSeq" IN (SELECT "seq" FROM "Run" WHERE ${runs})`
  return sql`
    ("session" IN (SELECT "key" FROM "Session" WHERE ${sessions}) OR "id" IN (SELECT "flagId" FROM "FlagExample" WHERE ${own}))
    AND "id" NOT IN (SELECT "flagId" FROM "FlagExample" WHERE NOT ${own})`
}

export async function countTarget(db: Store, target: Target): Promise<ForgetCounts> {
  const { kind, id, runs, entries, sessions } = target
  const [counts] = await db.rows<ForgetCounts>(sql`
    SELECT (SELECT COUNT(*) FROM "Session" WHERE ${sessions}) AS "sessions",
      (SELECT COUNT(*) FROM "Run" WHERE ${runs}) AS "runs",
      (SELECT COUNT(*) FROM "Entry" WHERE ${entries}) AS "steps",
      (SELECT COUNT(*) FROM "Fire" WHERE "label" <> '' AND "runSeq" IN (SELECT "seq" FROM "Run" WHERE ${runs})) AS "labels",
      (SELECT COUNT(*) FROM "Flag" WHERE ${flagsOf(target)}) AS "flags"`)
  return { repos: kind === 'repo' && id !== null ? 1 : 0, ...counts }
}
