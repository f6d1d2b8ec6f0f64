import { type RawBuilder, sql } from 'kysely'
import type { Prisma, PrismaClient } from '@/server/generated/sqlite/client'
import { builderOn, type Select } from './builder'
import { WRITER_LOCK } from './connection'
import type { Database, Dialect, Store } from './database'
import type { Location } from './location'
import { newMemory } from './remember'
import { readRevision, revise } from './revision'
import type { ReadElsewhere } from './sqlite-reader'

// Rebuilding the rollups of ten million runs is the longest transaction.
const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 30 * 60_000 }

// Without the timeout, one frozen or unplugged server would hold up the writes of all the others.
const BECOME_WRITER = sql`SELECT set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock(${WRITER_LOCK})::text`

// Our queries take milliseconds, on pages that are in memory. Compiling or parallelising one takes longer than running it.
const PLANNING = `SET jit = off; SET max_parallel_workers_per_gather = 0; SET random_page_cost = 1.1; SET work_mem = '32MB'`

async function createClient(location: Location): Promise<PrismaClient> {
  if (location.dialect === 'sqlite') {
    const [{ PrismaClient }, { SqliteAdapter }] = await Promise.all([
      import('@/server/generated/sqlite/client'),
      import('./sqlite-adapter'),
    ])
    return new PrismaClient({ adapter: new SqliteAdapter({ url: location.path }) })
  }
  const [postgresql, { PrismaPg }] = await Promise.all([
    import('@/server/generated/postgresql/client'),
    import('@prisma/adapter-pg'),
  ])
  const adapter = new PrismaPg({ connectionString: location.url, onConnect: (client) => client.query(PLANNING) })
  // SQLite's client is the narrower of the two, so code that suits its type suits both.
  return new postgresql.PrismaClient({ adapter }) as unknown as PrismaClient
}

function storeOn(prisma: Prisma.TransactionClient, dialect: Dialect, zone: string, select?: Select): Store {
  const builder = builderOn(prisma, dialect, select)
  return {
    prisma,
    sql: builder,
    dialect,
    zone,
    rows: async <Row>(query: RawBuilder<unknown>) => (await query.execute(builder)).rows as Row[],
  }
}

/** Connects to a database that is already migrated. */
export async function connectDatabase(location: Location, zone: string, elsewhere?: ReadElsewhere): Promise<Database> {
  // A write that waits for the lock holds its connection, so reads have their own. Each connects when first used.
  const [reader, writer] = [await createClient(location), await createClient(location)]
  const own =
    location.dialect === 'sqlite' ? new (await import('./sqlite-reader')).SqliteReader(location.path, elsewhere) : null
  const store = storeOn(reader, location.dialect, zone, own?.select)
  return {
    ...store,
    write: (work, reach = 'setup') =>
      writer.$transaction(async (client) => {
        const tx = storeOn(client, location.dialect, zone)
        // SQLite has one writer by nature.
        if (tx.dialect === 'postgresql') await tx.rows(BECOME_WRITER)
        const result = await work(tx)
        await revise(tx, reach)
        return result
      }, TRANSACTION_LIMITS),
    revision: () => readRevision(store),
    memory: newMemory(),
    async close() {
      own?.close()
      await Promise.all([reader.$disconnect(), writer.$disconnect()])
    },
  }
}
