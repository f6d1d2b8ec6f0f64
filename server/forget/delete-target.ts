import sql, { type Sql } from 'sql-template-tag'
import { FORGOTTEN } from '@/hooks-client/protocol/forget'
import { containing, listOf } from '../database/bulk'
import type { Database, Store } from '../database/database'
import { erase } from '../database/scrub'
import { dropUnusedInputs } from '../retention/expire-inputs'
import { quoted } from '../stored-text/rewrite-rows'
import { namesFolder } from './admit'
import { deleteSomeEntries, deleteSomeRuns } from './delete-activity'
import { forgetFindings, readFootprint } from './forget-findings'
import { FOR_EVER, Forgotten } from './forgotten'
import { flagsOf, type Target } from './target'

/** The tables whose rows are a repo's own, beyond its runs and what counts them. */
const OF_A_REPO = ['Scan', 'Wiring', 'Exemption', 'GateTest', 'Version', 'Activity', 'Expectation']
/** A handler that none of these names is no longer known to exist. */
const USERS_OF_HANDLERS = ['Series', 'Wiring', 'GateTest', 'Expectation']

/**
 * What becomes of each table when a session or a repo is deleted. test/server/forget.test.ts holds this to the schema,
 * so whoever adds a table has to decide.
 */
export const TABLES_ON_DELETION = {
  deleted: [
    ...OF_A_REPO,
    ...['Run', 'Note', 'Fire', 'LabelEntry', 'LabelAction', 'FlagExample', 'Workaround', 'Replay', 'Entry', 'Usage'],
    ...['Session', 'Outcome', 'Flag', 'FlagEvent', 'Repo', 'Bookmark', 'Series', 'Handler', 'Gate', 'Dismissal'],
  ],
  recounted: ['Rollup', 'NoteCount', 'FireCount'],
  blanked: ['InputPack', 'Sample', 'FindingSpell', 'Delivery'],
  unrelated: ['Setting', 'SendToken', 'SignIn', 'Loss', 'Pool', 'Forgotten'],
}

/** The key of a finding about a gate is its kind and then the gate's id; about a flag, `flag` and the flag's. */
async function deleteDismissals(tx: Store, about: 'gate' | 'flag', gone: { id: number }[]): Promise<void> {
  const keys = (await tx.prisma.dismissal.findMany())
    .map(({ key }) => key)
    .filter((key) => {
      const [kind, id] = key.split(':')
      return (kind === 'flag') === (about === 'flag') && gone.some((each) => String(each.id) === id)
    })
  await tx.prisma.dismissal.deleteMany({ where: { key: { in: keys } } })
}

async function deleteFlags(tx: Store, condition: Sql): Promise<void> {
  const flags = await tx.rows<{ id: number }>(sql`DELETE FROM "Flag" WHERE ${condition} RETURNING "id"`)
  const where = { flagId: { in: flags.map(({ id }) => id) } }
  await tx.prisma.flagEvent.deleteMany({ where })
  await tx.prisma.flagExample.deleteMany({ where })
  await deleteDismissals(tx, 'flag', flags)
}

/** Comes first, so that nothing of the target arrives while it is being deleted. */
async function keepOut(tx: Store, { kind, key, runs, sessions }: Target, now: number): Promise<void> {
  const forgotten = await Forgotten.open(tx)
  if (kind === 'session') return forgotten.add('session', [key], FOR_EVER)
  // A sender's clock may be ahead.
  const [last] = await tx.rows<{ at: number | null }>(sql`SELECT MAX("startedAt") AS "at" FROM "Run" WHERE ${runs}`)
  const until = Math.max(now, last?.at ?? 0)
  await forgotten.add('repo', [key], until)
  // A transcript from a worktree that is gone may be imported under another path.
  const begun = await tx.rows<{ key: string }>(sql`SELECT "key" FROM "Session" WHERE ${sessions}`)
  await forgotten.add(
    'session',
    begun.map((session) => session.key),
    until,
  )
}

/** A session that also worked in another repo stays, with what it did there. */
async function deleteSessions(tx: Store, target: Target, touched: number[]): Promise<void> {
  const these = sql`(${target.sessions} OR "id" IN ${listOf(tx, touched)})`
  const elsewhere = sql`COALESCE(
    (SELECT MIN("repoId") FROM "Entry" WHERE "sessionId" = "Session"."id"),
    (SELECT MIN(s."repoId") FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" WHERE r."sessionId" = "Session"."id"))`
  const gone = await tx.rows<{ key: string }>(
    sql`DELETE FROM "Session" WHERE ${these} AND ${elsewhere} IS NULL RETURNING "key"`,
  )
  await tx.execute(sql`UPDATE "Session" SET "repoId" = ${elsewhere} WHERE ${target.sessions}`)
  const keys = listOf(tx, [...gone.map(({ key }) => key), ...(target.kind === 'session' ? [target.key] : [])])
  await tx.execute(sql`DELETE FROM "Outcome" WHERE "sessionKey" IN ${keys}`)
  await tx.execute(sql`UPDATE "Flag" SET "session" = NULL WHERE "session" IN ${keys}`)
}

async function deleteRepo(tx: Store, { id, key }: Target): Promise<void> {
  for (const table of OF_A_REPO) await tx.execute(sql`DELETE FROM ${quoted(table)} WHERE "repoId" = ${id}`)
  await tx.execute(sql`DELETE FROM "Repo" WHERE "id" = ${id}`)
  const bookmarks = await tx.prisma.bookmark.findMany()
  const files = bookmarks.filter(({ value }) => namesFolder(value, key)).map(({ file }) => file)
  await tx.execute(sql`DELETE FROM "Bookmark" WHERE "file" IN ${listOf(tx, files)}`)
}

/** The filter of a sample or a bulk label may name the target. */
async function blankFilters(tx: Store, { kind, name }: Target): Promise<void> {
  const [named, blank] = [name, FORGOTTEN].map((value) => JSON.stringify({ [kind]: value }).slice(1, -1)) as [
    string,
    string,
  ]
  for (const table of ['Sample', 'LabelAction']) {
    await tx.execute(sql`
      UPDATE ${quoted(table)} SET "filter" = replace("filter", ${named}, ${blank}) WHERE ${containing(tx, sql`"filter"`, named)}`)
  }
}

/** A command or a gate's name can say as much about a repo as a run does. */
async function deleteUnusedHandlers(tx: Store, handlerIds: number[]): Promise<void> {
  await tx.execute(sql`DELETE FROM "FireCount" WHERE "fires" = 0`)
  await tx.execute(sql`DELETE FROM "Series" WHERE NOT EXISTS (SELECT 1 FROM "Rollup" WHERE "seriesId" = "Series"."id")`)
  const unused = new Set(handlerIds)
  for (const table of USERS_OF_HANDLERS) {
    const used = await tx.rows<{ handlerId: number }>(sql`SELECT DISTINCT "handlerId" FROM ${quoted(table)}`)
    for (const { handlerId } of used) unused.delete(handlerId)
  }
  const ids = listOf(tx, [...unused])
  for (const table of ['Version', 'Exemption', 'Replay'])
    await tx.execute(sql`DELETE FROM ${quoted(table)} WHERE "handlerId" IN ${ids}`)
  const gates = await tx.rows<{ gateId: number }>(sql`DELETE FROM "Handler" WHERE "id" IN ${ids} RETURNING "gateId"`)
  const emptied = await tx.rows<{ id: number }>(sql`
    DELETE FROM "Gate" WHERE "id" IN ${listOf(
      tx,
      gates.map(({ gateId }) => gateId),
    )}
      AND "id" NOT IN (SELECT "gateId" FROM "Handler") RETURNING "id"`)
  await deleteDismissals(tx, 'gate', emptied)
  await deleteFlags(
    tx,
    sql`"gateId" IN ${listOf(
      tx,
      emptied.map(({ id }) => id),
    )}`,
  )
}

/** Deletes a session or a repo, a page to a transaction. Its own row goes last, so a deletion that is cut short can be made again. */
export async function deleteTarget(db: Database, target: Target, now: number): Promise<void> {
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
    if (target.kind === 'repo' && target.id !== null) await deleteRepo(tx, target)
    await blankFilters(tx, target)
    await deleteUnusedHandlers(tx, footprint.handlerIds)
    if (target.id !== null) await forgetFindings(tx, target, footprint, now)
  })
  await dropUnusedInputs(db)
}
