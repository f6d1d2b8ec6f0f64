import { PrismaPg } from '@prisma/adapter-pg'
import { PrismaClient } from '@/server/generated/postgresql/client'
import type { Prisma } from '@/server/generated/sqlite/client'
import type { Execute } from './builder'
import { WRITER_LOCK } from './connection'
import type { Driver } from './prisma-database'
import { twoLanes } from './two-lanes'

// Without the timeout, one frozen or unplugged server would hold up the writes of all the others.
const BECOME_WRITER = `SELECT set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock(${WRITER_LOCK})::text`

// Our queries take milliseconds, on pages that are in memory. Compiling or parallelising one takes longer than running it.
const PLANNING = `SET jit = off; SET max_parallel_workers_per_gather = 0; SET random_page_cost = 1.1; SET work_mem = '32MB'`

function withNumbers(rows: Record<string, unknown>[]): unknown[] {
  for (const row of rows) {
    for (const column in row) if (typeof row[column] === 'bigint') row[column] = Number(row[column])
  }
  return rows
}

function through(prisma: Prisma.TransactionClient): Execute {
  return async ({ query, sql, parameters }) =>
    query.kind === 'SelectQueryNode' || query.kind === 'RawNode' || 'returning' in query
      ? { rows: withNumbers(await prisma.$queryRawUnsafe(sql, ...parameters)) }
      : { rows: [], numAffectedRows: BigInt(await prisma.$executeRawUnsafe(sql, ...parameters)) }
}

export function postgresDriver(url: string): Driver {
  const pool = () => new PrismaPg({ connectionString: url, onConnect: (client) => client.query(PLANNING) })
  // SQLite's client is the narrower of the two, so code that suits its type suits both.
  const prisma = new PrismaClient({ adapter: twoLanes(pool(), pool()) }) as unknown as Driver['prisma']
  return {
    prisma,
    execute: through(prisma),
    async becomeWriter(transaction) {
      await transaction.$queryRawUnsafe(BECOME_WRITER)
      return through(transaction)
    },
  }
}
