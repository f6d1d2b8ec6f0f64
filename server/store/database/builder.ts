import {
  type BinaryOperationNode,
  type CompiledQuery,
  createQueryId,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  OperatorNode,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely'
import type { Prisma } from '@/server/generated/sqlite/client'
import type { Dialect } from './database'
import { NO_VALUES } from './expressions'
import type { Tables } from './tables'

/** PostgreSQL has no empty list that suits a column of any type, so a comparison with one is written as its answer. */
class EmptyListCompiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { operator, rightOperand } = node
    if (rightOperand !== NO_VALUES.toOperationNode()) super.visitBinaryOperation(node)
    else this.append(String(OperatorNode.is(operator) && operator.operator === 'not in'))
  }
}

const PARTS = {
  sqlite: [SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler],
  postgresql: [PostgresAdapter, PostgresIntrospector, EmptyListCompiler],
} as const

function withNumbers<Row>(rows: Row[]): Row[] {
  for (const row of rows as Record<string, unknown>[]) {
    for (const column in row) if (typeof row[column] === 'bigint') row[column] = Number(row[column])
  }
  return rows
}

/** A statement's text and parameters, for a connection that is not Prisma's. */
export function compile(statement: RawBuilder<unknown>, dialect: Dialect): [text: string, values: unknown[]] {
  const { sql, parameters } = new PARTS[dialect][2]().compileQuery(statement.toOperationNode(), createQueryId())
  return [sql, [...parameters]]
}

/** Runs a SELECT, and gives its rows. */
export type Select = (sql: string, parameters: readonly unknown[]) => Promise<unknown[]>

/** Kysely writes the SQL, and Prisma runs it on its own connection or transaction, unless `select` takes it. */
export function builderOn(prisma: Prisma.TransactionClient, dialect: Dialect, select?: Select): Kysely<Tables> {
  const connection: DatabaseConnection = {
    async executeQuery<Row>({ query, sql, parameters }: CompiledQuery) {
      if (select && /^\s*select\b/i.test(sql)) return { rows: (await select(sql, parameters)) as Row[] }
      return query.kind === 'SelectQueryNode' || query.kind === 'RawNode' || 'returning' in query
        ? { rows: withNumbers<Row>(await prisma.$queryRawUnsafe(sql, ...parameters)) }
        : { rows: [], numAffectedRows: BigInt(await prisma.$executeRawUnsafe(sql, ...parameters)) }
    },
    streamQuery() {
      throw new Error('Prisma cannot stream rows.')
    },
  }
  const [Adapter, Introspector, Compiler] = PARTS[dialect]
  return new Kysely({
    dialect: {
      createDriver: () => Object.assign(new DummyDriver(), { acquireConnection: async () => connection }),
      createAdapter: () => new Adapter(),
      createIntrospector: (db) => new Introspector(db),
      createQueryCompiler: () => new Compiler(),
    },
  })
}
