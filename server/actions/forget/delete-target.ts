import { sql } from 'kysely'
import { FORGOTTEN } from '@/core/vocabulary'
import { namesFolder } from '@/server/ingest/forget/admit'
import { FOR_EVER, Forgotten } from '@/server/ingest/forget/forgotten'
import { STORED_VERSIONS } from '@/server/ingest/link/version-aliases'
import type { Database, Store } from '@/server/store/database/database'
import { type Condition, coalesce, col, containing, eb, listOf, subquery } from '@/server/store/database/expressions'
import { erase } from '@/server/store/database/scrub'
import { dropUnusedInputs } from '../retention/expire-inputs'
import { deleteSomeEntries, deleteSomeRuns } from './delete-activity'
import { forgetFindings, readFootprint } from './forget-findings'
import { type ForgetTarget, flagsOf } from './target'

/** The tables whose rows are a repo's own, beyond its runs and what counts them. */
const OF_A_REPO = [
  'Clone',
  'Scan',
  'Wiring',
  'Exemption',
  'GateTest',
  'Version',
  'Script',
  'Activity',
  'Expectation',
  'ModePeriod',
] as const
/** A handler that none of these names is no longer known to exist. */
const USERS_OF_HANDLERS = ['Series', 'Wiring', 'GateTest', 'Expectation', 'ModePeriod'] as const

/**
 * What becomes of each table when a session or a repo is deleted. test/server/forget.test.ts holds this to the schema,
 * so whoever adds a table has to decide.
 */
export const TABLES_ON_DELETION = {
  deleted: [
    ...OF_A_REPO,
    'VersionAlias',
    ...['Run', 'Note', 'Fire', 'LabelEntry', 'LabelAction', 'FlagExample', 'Workaround', 'Replay', 'Entry', 'Usage'],
    ...['Session', 'Outcome', 'Flag', 'FlagEvent', 'Repo', 'Bookmark', 'Series', 'Handler', 'Gate', 'Dismissal'],
    'Suggestion',
    'RunText',
  ],
  recounted: ['Rollup', 'Stint', 'NoteCount', 'FireCount'],
  blanked: ['InputPack', 'Sample', 'Trace', 'Delivery'],
  unrelated: ['Setting', 'SendToken', 'SignIn', 'Loss', 'Pool', 'Forgotten'],
}

async function deleteFlags(tx: Store, condition: Condition): Promise<void> {
  const flags = await tx.sql.deleteFrom('Flag').where(condition).returning('id').execute()
  const where = { flagId: { in: flags.map(({ id }) => id) } }
  await tx.prisma.flagEvent.deleteMany({ where })
  await tx.prisma.flagExample.deleteMany({ where })
  await tx.prisma.dismissal.deleteMany({
    where: { OR: flags.map(({ id }) => ({ key: { startsWith: `flag:${id}:` } })) },
  })
}

/** Comes first, so that nothing of the target arrives while it is being deleted. */
async function keepOut(tx: Store, { kind, key, otherPaths, runs, sessions }: ForgetTarget, now: number): Promise<void> {
  const forgotten = await Forgotten.open(tx)
  if (kind === 'session') return forgotten.add('session', [key], FOR_EVER)
  // A sender's clock may be ahead.
  const last = await tx.sql.selectFrom('Run').select(eb.fn.max('Run.startedAt').as('at')).where(runs).executeTakeFirst()
  const until = Math.max(now, last?.at ?? 0)
  await forgotten.add('repo', [key, ...otherPaths], until)
  // A transcript from a worktree that is gone may be imported under another path.
  const begun = await tx.sql.selectFrom('Session').select('key').where(sessions).execute()
  await forgotten.add(
    'session',
    begun.map((session) => session.key),
    until,
  )
}

/** A session that also worked in another repo stays, with what it did there. */
async function deleteSessions(tx: Store, target: ForgetTarget, touched: number[]): Promise<void> {
  const these = eb('Session.id', 'in', listOf(tx, touched)).or(target.sessions)
  const elsewhere = coalesce(
    subquery('Entry').select(eb.fn.min('Entry.repoId').as('id')).where('sessionId', '=', col('Session.id')).$asScalar(),
    subquery('Run as r')
      .innerJoin('Series as s', 's.id', 'r.seriesId')
      .select(eb.fn.min('s.repoId').as('id'))
      .where('sessionId', '=', col('Session.id'))
      .$asScalar(),
  )
  const gone = await tx.sql.deleteFrom('Session').where(these).where(elsewhere, 'is', null).returning('key').execute()
  await tx.sql.updateTable('Session').set({ repoId: elsewhere }).where(target.sessions).execute()
  const keys = listOf(tx, [...gone.map(({ key }) => key), ...(target.kind === 'session' ? [target.key] : [])])
  await tx.sql.deleteFrom('Outcome').where('sessionKey', 'in', keys).execute()
  await tx.sql.updateTable('Flag').set({ session: null }).where('session', 'in', keys).execute()
}

async function deleteRepo(tx: Store, id: number, paths: string[]): Promise<void> {
  for (const table of OF_A_REPO) await tx.sql.deleteFrom(table).where('repoId', '=', id).execute()
  await tx.prisma.repo.deleteMany({ where: { id } })
  const bookmarks = await tx.prisma.bookmark.findMany()
  const files = bookmarks.filter(({ value }) => paths.some((path) => namesFolder(value, path))).map(({ file }) => file)
  await tx.sql.deleteFrom('Bookmark').where('file', 'in', listOf(tx, files)).execute()
}

/** The filter of a sample or a bulk label may name the target. */
async function blankFilters(tx: Store, { kind, name }: ForgetTarget): Promise<void> {
  const fieldOf = (value: string): string => JSON.stringify({ [kind]: value }).slice(1, -1)
  const [named, blank] = [fieldOf(name), fieldOf(FORGOTTEN)]
  for (const table of ['Sample', 'LabelAction'] as const) {
    const filter = col(`${table}.filter`).$notNull()
    await tx.sql
      .updateTable(table)
      .set({ filter: sql<string>`replace(${filter}, ${named}, ${blank})` })
      .where(containing(tx, filter, named))
      .execute()
  }
}

/** A command or a gate's name can say as much about a repo as a run does. */
async function deleteUnusedHandlers(tx: Store, handlerIds: number[]): Promise<void> {
  await tx.prisma.fireCount.deleteMany({ where: { fires: 0 } })
  await tx.prisma.series.deleteMany({ where: { rollups: { none: {} } } })
  const unused = new Set(handlerIds)
  for (const table of USERS_OF_HANDLERS) {
    const used = await tx.sql.selectFrom(table).select('handlerId').distinct().execute()
    for (const { handlerId } of used) unused.delete(handlerId)
  }
  const ids = listOf(tx, [...unused])
  for (const table of ['Version', 'Exemption', 'Replay'] as const)
    await tx.sql.deleteFrom(table).where('handlerId', 'in', ids).execute()
  const gates = await tx.sql.deleteFrom('Handler').where('id', 'in', ids).returning('gateId').execute()
  const where = { id: { in: gates.map(({ gateId }) => gateId) }, handlers: { none: {} } }
  const gone = await tx.prisma.gate.findMany({ where })
  const emptied = gone.map(({ id }) => id)
  await tx.prisma.gate.deleteMany({ where: { id: { in: emptied } } })
  await deleteFlags(tx, eb('Flag.gateId', 'in', listOf(tx, emptied)))
}

/** Deletes a session or a repo, a page to a transaction. Its own row goes last, so a deletion that is cut short can be made again. */
export async function deleteTarget(db: Database, target: ForgetTarget, now: number): Promise<void> {
  const footprint = await erase(db, async (tx) => {
    await keepOut(tx, target, now)
    await deleteFlags(tx, flagsOf(target))
    return readFootprint(tx, target)
  })
  const sessionIds: number[] = []
  for (const deleteSome of [deleteSomeRuns, deleteSomeEntries]) {
    for (let more = true; more; ) {
      const touched = await erase(db, (tx) => deleteSome(tx, target))
      sessionIds.push(...touched)
      more = touched.length > 0
    }
  }
  await erase(db, async (tx) => {
    await deleteSessions(tx, target, sessionIds)
    if (target.kind === 'repo' && target.id !== null)
      await deleteRepo(tx, target.id, [target.key, ...target.otherPaths])
    await blankFilters(tx, target)
    await deleteUnusedHandlers(tx, footprint.handlerIds)
    await tx.sql.deleteFrom('VersionAlias').where('version', 'not in', STORED_VERSIONS).execute()
    if (target.id !== null) await forgetFindings(tx, target, footprint, now)
  })
  await dropUnusedInputs(db)
}
