import { sum } from 'es-toolkit'
import { sql } from 'kysely'
import { eraserOf } from '@/core/masking/erase'
import { UserError } from '@/core/user-error'
import { DAY_MS } from '@/domain/days'
import type { ForgetPreview, ForgetReply, ForgetRequest } from '@/domain/forget'
import { Forgotten } from '@/server/ingest/forget/forgotten'
import { keepDays } from '@/server/store/config'
import type { Database, Store } from '@/server/store/database/database'
import { containing, eb } from '@/server/store/database/expressions'
import { erase, scrubErased } from '@/server/store/database/scrub'
import { TEXT_COLUMNS } from '@/server/store/stored-text/columns'
import { expireInputs } from '../retention/expire-inputs'
import { endPromise, textExpiries } from '../retention/expire-text'
import { KeptTurns } from '../retention/kept-turns'
import { previewRewrite, type RowCounts, rewriteStoredText } from '../stored-text/rewrite-stored-text'
import { deleteTarget } from './delete-target'
import { type Search, searchBackups, searchForTarget, searchForText } from './search-backups'
import { countTarget, type ForgetTarget, repoTarget, sessionTarget } from './target'

/** One kind of forgetting. */
interface Forgetting {
  preview(): Promise<ForgetPreview>
  /** Gives what went. */
  apply(): Promise<ForgetPreview>
  search: Search | null
}

const PLAIN = { inIds: 0, repoKey: null, otherPaths: [], isKnown: true }

function forgettingTarget(db: Database, target: ForgetTarget, now: number): Forgetting {
  const { kind, key, otherPaths, id } = target
  const preview = async (): Promise<ForgetPreview> => {
    const isKnown = id !== null || Boolean((await (await Forgotten.read(db))?.among(kind, [key]))?.size)
    const repoKey = kind === 'repo' && isKnown ? key : null
    return { ...PLAIN, counts: await countTarget(db, target), isKnown, repoKey, otherPaths }
  }
  const apply = async (): Promise<ForgetPreview> => {
    const went = await preview()
    await deleteTarget(db, target, now)
    return went
  }
  return { preview, apply, search: searchForTarget(target) }
}

async function countInIds(db: Store, text: string): Promise<number> {
  let total = 0
  for (const [table, { ids }] of Object.entries(TEXT_COLUMNS)) {
    if (!ids) continue
    const holds = eb.or(ids.map((column) => containing(db, sql.ref(column), text)))
    const [row] = await db.rows<{ count: number }>(sql`SELECT COUNT(*) AS "count" FROM ${sql.id(table)} WHERE ${holds}`)
    total += row?.count ?? 0
  }
  return total
}

function forgettingText(db: Database, text: string): Forgetting {
  const rewrite = { text: eraserOf(text) }
  // A pack is counted through its runs.
  const describe = async ({ Run: runs, Entry: steps, InputPack: _, ...rest }: RowCounts): Promise<ForgetPreview> => {
    const counts = { runs, steps, others: sum(Object.values(rest)) }
    return { ...PLAIN, counts, inIds: await countInIds(db, text) }
  }
  const apply = async (): Promise<ForgetPreview> => {
    // Marked for a scrub even where no row holds the text, since one may have.
    await erase(db, async (tx) => (await Forgotten.open(tx)).addText(text))
    return describe(await rewriteStoredText(db, rewrite))
  }
  return { preview: async () => describe(await previewRewrite(db, rewrite)), apply, search: searchForText(text) }
}

function forgettingExpired(db: Database, now: number): Forgetting {
  const days = keepDays()
  if (days === null) throw new UserError('Nothing expires while the server’s GATEWATCH_KEEP_INPUTS_DAYS is "forever".')
  const cutoff = now - days * DAY_MS
  const preview = async (): Promise<ForgetPreview> => {
    const counts = { Run: 0, Entry: 0 }
    const rule = { cutoff, kept: await KeptTurns.read(db), sparesPromised: false }
    for await (const { table, rows } of textExpiries(db, rule)) counts[table] += rows
    return { ...PLAIN, counts: { runs: counts.Run, steps: counts.Entry } }
  }
  const apply = async (): Promise<ForgetPreview> => {
    const went = await preview()
    await db.write(endPromise)
    await expireInputs(db, cutoff)
    return went
  }
  return { preview, apply, search: null }
}

async function forgettingOf(db: Database, { session, repo, text }: ForgetRequest, now: number): Promise<Forgetting> {
  if (session !== undefined) return forgettingTarget(db, await sessionTarget(db, session), now)
  if (repo !== undefined) return forgettingTarget(db, await repoTarget(db, repo), now)
  return text === undefined ? forgettingExpired(db, now) : forgettingText(db, text)
}

export async function previewForget(db: Database, request: ForgetRequest, now: number): Promise<ForgetPreview> {
  return (await forgettingOf(db, request, now)).preview()
}

/** Deletes for good, and says where copies are left. */
export async function forget(db: Database, request: ForgetRequest, now: number): Promise<ForgetReply> {
  const { apply, search } = await forgettingOf(db, request, now)
  const went = await apply()
  await scrubErased(db)
  return { ...went, backups: await searchBackups(db, search), needsVacuum: db.dialect === 'postgresql' }
}

export const FORGET_TASKS = {
  previewForget: (db: Database, request: ForgetRequest) => previewForget(db, request, Date.now()),
  forget: (db: Database, request: ForgetRequest) => forget(db, request, Date.now()),
}
