import { uniq } from 'es-toolkit'
import { SLACK_MS } from '@/domain/sessions/pair-runs'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { fromRow, toRow } from '@/server/store/sessions/entry-row'
import type { LinkedRun } from '../link/link-runs'
import { storeEntries } from './entry-counter'
import { narrowDown } from './narrow-down'
import { findTwins } from './twins'

/** Called with the runs just stored: what transcripts recorded or estimated of those that taps saw gives way. */
export async function reconcileRuns(tx: Store, stored: readonly LinkedRun[]): Promise<void> {
  const runs = stored.filter(({ source }) => source === 'observed')
  if (runs.length === 0) return
  const sessionIds = uniq(runs.map(({ sessionId }) => sessionId))
  const seqs = tx.sql.selectFrom('Entry').select('seq')
  const inSessions = seqs.where('sessionId', 'in', listOf(tx, sessionIds))
  if (!(await inSessions.limit(1).executeTakeFirst())) return
  const times = runs.map(({ columns }) => columns.startedAt)
  const callIds = uniq(runs.flatMap(({ columns }) => columns.callId ?? []))
  const near = inSessions
    .where('until', '>=', Math.min(...times) - SLACK_MS)
    .where('from', '<=', Math.max(...times) + SLACK_MS)
  const rows = await tx.sql
    .selectFrom('Entry')
    .selectAll()
    .where('firings', 'is not', null)
    .where('seq', 'in', seqs.where('id', 'in', listOf(tx, callIds)).union(near))
    .execute()
  const changes = rows.map((row) => ({ before: fromRow(row), after: fromRow(row) }))
  const entries = changes.map(({ after }) => after)
  await findTwins(tx, entries, new Map())
  await narrowDown(tx, entries)
  await storeEntries(
    tx,
    changes.filter(({ after }, i) => toRow(after).firings !== rows[i]?.firings),
  )
}
