import type { ForgetCounts } from '@/domain/forget'
import { reposWithPaths } from '@/server/read/runs/places'
import type { Store } from '@/server/store/database/database'
import { COUNT, type Condition, eb, subquery } from '@/server/store/database/expressions'
import type { Tables } from '@/server/store/database/tables'

/** A session or a repo to be deleted, as conditions on the tables that hold it. */
export interface ForgetTarget {
  kind: 'session' | 'repo'
  key: string
  /** Where a repo's other machines keep it. */
  otherPaths: string[]
  /** A repo's name, or a session's key: what a filter calls it. */
  name: string
  /** Null where it is not stored. */
  id: number | null
  runs: Condition
  entries: Condition
  /** The sessions that began in it. */
  sessions: Condition
}

export async function sessionTarget(db: Store, key: string): Promise<ForgetTarget> {
  const id = (await db.prisma.session.findUnique({ where: { key } }))?.id ?? null
  const own = (column: 'Run.sessionId' | 'Entry.sessionId' | 'Session.id') => eb(column, '=', id ?? -1)
  return {
    kind: 'session',
    key,
    otherPaths: [],
    name: key,
    id,
    runs: own('Run.sessionId'),
    entries: own('Entry.sessionId'),
    sessions: own('Session.id'),
  }
}

/** By its name or one of its paths. */
export async function repoTarget(db: Store, asked: string): Promise<ForgetTarget> {
  const path = asked.replace(/(?<=.)\/+$/, '')
  const repos = await reposWithPaths(db)
  const repo =
    repos.find(({ name }) => name === asked) ?? repos.find(({ key, otherPaths }) => [key, ...otherPaths].includes(path))
  const own = (table: 'Series' | 'Entry' | 'Session') => eb(`${table}.repoId`, '=', repo?.id ?? -1)
  const runs = eb('Run.seriesId', 'in', subquery('Series').select('id').where(own('Series')))
  const { key = path, otherPaths = [], name = asked, id = null } = repo ?? {}
  return { kind: 'repo', key, otherPaths, name, id, runs, entries: own('Entry'), sessions: own('Session') }
}

/** The flags that have nothing to rest on but the target. */
export function flagsOf({ runs, sessions }: ForgetTarget): Condition {
  const own = subquery('Run').select('seq').where(runs)
  const examples = subquery('FlagExample').select('flagId')
  const hasItsSession = eb('Flag.session', 'in', subquery('Session').select('key').where(sessions))
  const restsOnIt = hasItsSession.or('Flag.id', 'in', examples.where('runSeq', 'in', own))
  return eb('Flag.id', 'not in', examples.where('runSeq', 'not in', own)).and(restsOnIt)
}

export async function countTarget(db: Store, target: ForgetTarget): Promise<ForgetCounts> {
  const { kind, id, runs, entries, sessions } = target
  const count = (table: keyof Tables, where: Condition) =>
    subquery(table).select(COUNT.as('count')).where(where).$asScalar()
  const labelled = eb('Fire.label', '<>', '').and('Fire.runSeq', 'in', subquery('Run').select('seq').where(runs))
  const counts = await db.sql
    .selectNoFrom([
      count('Session', sessions).as('sessions'),
      count('Run', runs).as('runs'),
      count('Entry', entries).as('steps'),
      count('Fire', labelled).as('labels'),
      count('Flag', flagsOf(target)).as('flags'),
    ])
    .executeTakeFirst()
  return { repos: kind === 'repo' && id !== null ? 1 : 0, ...counts }
}
