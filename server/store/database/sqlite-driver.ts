import { PrismaLibSql } from '@prisma/adapter-libsql'
import { PrismaClient } from '@/server/generated/sqlite/client'
import type { Driver } from './prisma-database'
import { OneConnection, objectsOf, type Result } from './sqlite-connection'
import { type ReadElsewhere, SqliteReader } from './sqlite-reader'
import { twoLanes } from './two-lanes'

function adapterOn(path: string, connection: OneConnection): PrismaLibSql {
  const adapter = new PrismaLibSql({ url: path })
  adapter.createClient = () => connection as unknown as ReturnType<PrismaLibSql['createClient']>
  return adapter
}

function outcomeOf(result: Result) {
  return { rows: objectsOf(result), numAffectedRows: BigInt(result.rowsAffected) }
}

/** SQL goes straight to Prisma's connections. Through its client, which copies each value twice, a run costs a tenth more. */
export function sqliteDriver(path: string, elsewhere?: ReadElsewhere): Driver {
  const [reading, writing] = [new OneConnection(path), new OneConnection(path)]
  const reader = new SqliteReader(path, reading, elsewhere)
  return {
    prisma: new PrismaClient({ adapter: twoLanes(adapterOn(path, reading), adapterOn(path, writing)) }),
    async execute({ query, sql, parameters: args }) {
      const isSelect = query.kind === 'SelectQueryNode' || /^\s*select\b/i.test(sql)
      return outcomeOf(await (isSelect ? reader.read({ sql, args }) : reading.execute({ sql, args })))
    },
    // SQLite has one writer by nature.
    async becomeWriter() {
      const run = writing.joinTransaction()
      return async ({ sql, parameters: args }) => outcomeOf(run({ sql, args }))
    },
    close: () => reading.close(),
  }
}
