import { expect, test } from 'vitest'
import { deliveryFindings } from '@/server/read/findings/traced-findings'
import { listLosses, recordLosses } from '@/server/store/losses'
import { testDatabase } from '../support/database'
import { DAY, lastMonth } from '../support/runs'
import { TOKENS } from '../support/secrets'

const now = Date.now()
const loss = (fields = {}) => ({ id: 'a', kind: 'backlog' as const, count: 1, lastAt: now, detail: null, ...fields })

test('a report that is repeated, or is overtaken, changes nothing', async () => {
  const db = await testDatabase()
  await recordLosses(db, { machine: 'one', losses: [loss({ count: 5 })] }, now)
  const revision = await db.revision()
  for (const count of [5, 3]) await recordLosses(db, { machine: 'one', losses: [loss({ count })] }, now)
  expect(await db.revision()).toBe(revision)
  await recordLosses(db, { machine: 'one', losses: [loss({ count: 8 })] }, now)
  expect(await listLosses(db, lastMonth())).toMatchObject([{ count: 8 }])
})

test('losses in the range add up across machines into one finding for each cause', async () => {
  const db = await testDatabase()
  expect(await deliveryFindings(db, lastMonth(), now)).toEqual([])
  const old = loss({ id: 'old', count: 100, lastAt: now - 40 * DAY })
  const fromFastClock = loss({ id: 'b', count: 2, lastAt: now + 400 * DAY })
  const refused = loss({ id: 'c', kind: 'rejected', detail: `bad\0 ${TOKENS.github}`, lastAt: now - 2 })
  await recordLosses(db, { machine: 'one', losses: [loss({ lastAt: now - 1 }), old, refused] }, now)
  await recordLosses(
    db,
    { machine: 'two', losses: [fromFastClock, loss({ id: 'd', kind: 'shed', lastAt: now - 3 })] },
    now,
  )
  expect(await deliveryFindings(db, lastMonth(), now)).toMatchObject([
    { kind: 'runs-dropped', severity: 'warning', message: expect.stringMatching(/^3 runs on two and one were/) },
    { kind: 'runs-rejected', message: expect.stringMatching(/Latest reason: bad \[masked]$/) },
    { kind: 'runs-shed', severity: 'note' },
  ])
})
