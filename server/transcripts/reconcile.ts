import sql from 'sql-template-tag'
import { distinct } from '@/domain/distinct'
import { SLACK_MS } from '@/domain/sessions/pair-runs'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import type { PlacedRun } from '../ingest/place-runs'
import { type EntryRow, fromRow, toRow } from './entry-row'
import { storeEntries } from './store-entries'
import { findTwins } from './twins'

/** Called with the runs just stored: what transcripts recorded or estimated of those that taps saw gives way. */
export async function reconcileRuns(tx: Store, stored: readonly PlacedRun[]): Promise<void> {
  const runs = stored.filter(({ source }) => source === 'observed')
  if (runs.length === 0) return
  const sessionIds = distinct(runs.map(({ sessionId }) => sessionId))
  const [any] = await tx.rows(
    sql`SELECT 1 AS "found" FROM "Entry" WHERE "sessionId" IN ${listOf(tx, sessionIds)} LIMIT 1`,
  )
  if (!any) return
  const times = runs.map(({ columns }) => columns.startedAt)
  const callIds = distinct(runs.flatMap(({ columns }) => columns.callId ?? []))
  const rows = await tx.rows<EntryRow>(sql`
    SELECT * FROM "Entry" WHERE "firings" IS NOT NULL AND "seq" IN (
      SELECT "seq" FROM "Entry" WHERE "id" IN ${listOf(tx, callIds)}
      UNION SELECT "seq" FROM "Entry" WHERE "sessionId" IN ${listOf(tx, sessionIds)}
        AND "until" >= ${Math.min(...times) - SLACK_MS} AND "from" <= ${Math.max(...times) + SLACK_MS})`)
  const changes = rows.map((row) => ({ before: fromRow(row), after: fromRow(row) }))
  await findTwins(
    tx,
    changes.map(({ after }) => after),
    new Map(),
  )
  await storeEntries(
    tx,
    changes.filter(({ after }, i) => toRow(after).firings !== rows[i]?.firings),
  )
}
