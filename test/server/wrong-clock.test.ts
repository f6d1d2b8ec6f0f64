import { expect, test } from 'vitest'
import { deployedAt } from '@/domain/gates/deployments'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listDeployments } from '@/server/read/gates/deployments'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { aRun, DAY, HOUR } from '../support/runs'

test('a run from a clock that is far out is rejected with the reason, and reaches no chart, version or session', async () => {
  const db = await testDatabase()
  const startedAt = Date.now() - HOUR
  const wrong = [Date.UTC(2001, 0, 1), Date.now() + 3 * DAY, Date.UTC(2199, 0, 1)]
  const { accepted, rejected } = await ingestRuns(
    db,
    [startedAt, ...wrong].map((startedAt) => aRun({ startedAt })),
  )

  expect(accepted).toBe(1)
  expect(rejected.map(({ reason }) => reason)).toEqual(wrong.map(() => expect.stringMatching(/^startedAt: .*clocks/)))
  expect(await countRuns(db, ALL_TIME, ['day'])).toMatchObject([{ runs: 1 }])
  expect(await listDeployments(db)).toMatchObject([{ firstAt: startedAt, lastAt: startedAt }])
  expect(await db.prisma.session.findMany()).toMatchObject([{ startedAt, endedAt: startedAt + 12 }])
})

test('a clock that is hours ahead loses no run, and keeps neither a version current nor a session open', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun({ version: 'old' }), aRun({ version: 'old', startedAt: Date.now() + 20 * HOUR })])
  await ingestRuns(db, [aRun({ version: 'new', startedAt: Date.now() + 1000 })])

  expect(await countRuns(db, ALL_TIME, [])).toMatchObject([{ runs: 3 }])
  expect(deployedAt(await listDeployments(db)).map(({ version }) => version)).toEqual(['new'])
  expect((await db.prisma.session.findFirstOrThrow()).endedAt).toBeLessThan(Date.now() + HOUR)
})
