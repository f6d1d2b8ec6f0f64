import { cpSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { webhookRequestSchema } from '@/domain/alerts/webhook'
import { dayOf, lastDays } from '@/domain/days'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { queueAlerts } from '@/server/edges/alerts/queue-alerts'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { migrate } from '@/server/store/backup/upgrade'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import { MIGRATIONS_DIR } from '@/server/store/database/migrations'
import { setWebhook } from '@/server/store/webhook-setting'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { DAY, lastMonth, manyRuns } from '../support/runs'
import { scratchDir } from '../support/scratch'

const LOST = { exitCode: 1, stderr: 'BLOCKED: no.' }

/** A database as it was before episodes, after this SQL. */
async function oldDatabase(script: string) {
  const [url, dir] = [await scratchDatabaseUrl(), scratchDir('migrations')]
  cpSync(MIGRATIONS_DIR, dir, { recursive: true })
  for (const folder of ['sqlite', 'postgresql']) {
    const files = readdirSync(join(dir, folder)).sort()
    for (const file of files.slice(files.findIndex((name) => name.includes('episodes'))))
      rmSync(join(dir, folder, file))
  }
  await migrate(locateDatabase(url), { dir })
  await withConnection(locateDatabase(url), (db) => db.run(script))
  await migrate(locateDatabase(url), { backup: false })
  return url
}

test('old history is kept repo by repo, and an old dismissal of nothing that is open goes', async () => {
  const then = Date.now() - 20 * DAY
  const url = await oldDatabase(`
    INSERT INTO "Repo" ("key", "name") VALUES ('/api', 'api'), ('/shop', 'shop');
    INSERT INTO "Dismissal" VALUES ('lost-block:1', 'Known.', 'error', 9, ${then});
    INSERT INTO "FindingSpell" ("key", "kind", "severity", "message", "repos", "openedAt", "closedAt") VALUES
      ('no-shebang:abc', 'no-shebang', 'error', 'Has no #! line.', '["api","shop"]', ${then}, ${then + 9 * DAY}),
      ('lost-runs:shed', 'runs-shed', 'note', 'Shed.', '[]', ${then}, NULL)`)
  const db = await testDatabase({ url })
  const daysOn = async (days: number, repo?: string) =>
    (await listFindings(db, { ...lastDays(7, dayOf(then, 'UTC') + days), repo }, Date.now())).open.map(
      ({ repos }) => repos,
    )
  expect([await daysOn(1), await daysOn(1, 'shop'), await daysOn(12)]).toEqual([[['api', 'shop']], [['shop']], []])
  expect([await db.prisma.trace.count(), await db.prisma.dismissal.count()]).toEqual([3, 0])
})

test('an old dismissal covers what is open at the upgrade and no more, and nothing is sent again', async () => {
  const url = await scratchDatabaseUrl()
  const before = await testDatabase({ url })
  await ingestRuns(before, [...manyRuns(9, LOST), ...manyRuns(2, { ...LOST, gate: 'told' })])
  await setWebhook(before, webhookRequestSchema.parse({ url: 'http://127.0.0.1:9/', weekly: false }), '', 0)
  const [guard, told] = (await listFindings(before, lastMonth(), Date.now())).open
  // The rows as the migration leaves them.
  const old = { cause: '', handlerId: 0, repoId: 0, severity: 'error' }
  await before.write(async ({ prisma }) => {
    await prisma.dismissal.create({ data: { ...old, key: guard.key, reason: 'Known.', level: 9, dismissedAt: 1 } })
    const words = { kind: 'lost-block', message: '', fix: '', kept: false, alert: '' }
    await prisma.trace.create({ data: { ...old, ...words, key: told.key, noticedAt: 1 } })
  })
  const db = await testDatabase({ url })
  const open = async () => (await listFindings(db, lastMonth(), Date.now())).open.map(({ gate }) => gate)
  await trackFindings(db, Date.now())
  await queueAlerts(db, Date.now())
  expect([await open(), await db.prisma.delivery.count()]).toEqual([['told'], 0])
  await ingestRuns(db, manyRuns(1, { ...LOST, repo: 'blog' }))
  expect(await open()).toEqual(['guard', 'told'])
})
