import type { RawBuilder } from 'kysely'
import type { Prisma, PrismaClient } from '@/server/generated/sqlite/client'
import { builderOn, type Execute } from './builder'
import type { Database, Store } from './database'
import type { Location } from './location'
import { newMemory } from './remember'
import { readRevision, revise } from './revision'
import type { ReadElsewhere } from './sqlite-reader'

/** What differs between the databases. It connects when first used. */
export interface Driver {
  prisma: PrismaClient
  /** For SQL outside a transaction. */
  execute: Execute
  /** Waits until a transaction is the only one that writes, and gives what runs SQL in it. */
  becomeWriter(transaction: Prisma.TransactionClient): Promise<Execute>
  close?(): void
}

// Rebuilding the rollups of ten million runs is the longest transaction.
const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 30 * 60_000 }

/** Connects to a database that is already migrated. */
export async function connectDatabase(location: Location, zone: string, elsewhere?: ReadElsewhere): Promise<Database> {
  const { dialect } = location
  const driver =
    dialect === 'sqlite'
      ? (await import('./sqlite-driver')).sqliteDriver(location.path, elsewhere)
      : (await import('./postgres-driver')).postgresDriver(location.url)

  function storeOn(prisma: Prisma.TransactionClient, execute: Execute): Store {
    const sql = builderOn(dialect, execute)
    const rows = async <Row>(query: RawBuilder<unknown>) => (await query.execute(sql)).rows as Row[]
    return { prisma, sql, dialect, zone, rows }
  }

  const store = storeOn(driver.prisma, driver.execute)
  return {
    ...store,
    write: (work, reach = 'setup') =>
      driver.prisma.$transaction(async (client) => {
        const tx = storeOn(client, await driver.becomeWriter(client))
        const result = await work(tx)
        await revise(tx, reach)
        return result
      }, TRANSACTION_LIMITS),
    revision: () => readRevision(store),
    memory: newMemory(),
    async close() {
      await driver.prisma.$disconnect()
      driver.close?.()
    },
  }
}
