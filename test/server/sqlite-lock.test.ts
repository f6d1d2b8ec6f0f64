import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import Sqlite from 'libsql'
import { expect, test } from 'vitest'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { testDatabase } from '../support/database'
import { aRun } from '../support/runs'
import { PROJECT_ROOT, scratchDir } from '../support/scratch'

const HOLD_LOCK = `
  const db = new (require('libsql'))(process.argv[1])
  db.exec('BEGIN IMMEDIATE')
  console.log('locked')
  process.stdin.on('end', () => db.close()).resume()`

function committed(path: string, table: string) {
  const other = new Sqlite(path)
  const rows = other.prepare(`SELECT * FROM "${table}"`).all()
  other.close()
  return rows.length
}

test('a write that gave up on a lock fails, and the writes after it are really committed', async () => {
  const path = join(scratchDir(), 'gatewatch.db')
  const db = await testDatabase({ url: path })
  const holder = spawn(process.execPath, ['-e', HOLD_LOCK, path], { cwd: PROJECT_ROOT })
  try {
    await once(holder.stdout, 'data')
    await expect(db.prisma.repo.create({ data: { key: 'a', name: 'a' } })).rejects.toThrow()
    const waiting = ingestRuns(db, [aRun()])
    expect(await db.prisma.run.count(), 'a read does not queue behind the write').toBe(0)
    holder.stdin.end()
    expect((await waiting).accepted).toBe(1)
  } finally {
    holder.kill()
  }
  await db.prisma.repo.create({ data: { key: 'b', name: 'b' } })
  expect([committed(path, 'Run'), committed(path, 'Repo')]).toEqual([1, 2])
})

test('a rollback takes nothing else with it', async () => {
  const path = join(scratchDir(), 'gatewatch.db')
  const db = await testDatabase({ url: path })
  const failing = db.write(async (tx) => {
    await tx.prisma.repo.create({ data: { key: 'a', name: 'a' } })
    await tx.prisma.repo.create({ data: { key: 'a', name: 'a' } })
  })
  const beside = db.prisma.repo.create({ data: { key: 'b', name: 'b' } })
  expect((await Promise.allSettled([failing, beside])).map(({ status }) => status)).toEqual(['rejected', 'fulfilled'])
  expect(committed(path, 'Repo')).toBe(1)
})

test('work that goes on after its transaction has failed writes nothing', async () => {
  const db = await testDatabase()
  let straggler = async (): Promise<unknown> => null
  const failing = db.write(async (tx) => {
    straggler = () => tx.sql.insertInto('Repo').values({ key: 'a', name: 'a' }).execute()
    throw new Error('Another branch failed.')
  })
  await expect(failing).rejects.toThrow('Another branch')
  await expect(straggler()).rejects.toThrow(/transaction/i)
  await db.write(() => expect(straggler()).rejects.toThrow(/transaction/i))
  expect(await db.prisma.repo.count()).toBe(0)
})
