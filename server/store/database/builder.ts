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
  type QueryResult,
  type RawBuilder,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely'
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

/** A statement's text and parameters, for a connection that is not Prisma's. */
export function compile(statement: RawBuilder<unknown>, dialect: Dialect): [text: string, values: unknown[]] {
  const { sql, parameters } = new PARTS[dialect][2]().compileQuery(statement.toOperationNode(), createQueryId())
  return [sql, [...parameters]]
}

export type Execute = (query: CompiledQuery) => Promise<QueryResult<unknown>>

/** Kysely only writes the SQL. */
export function builderOn(dialect: Dialect, execute: Execute): Kysely<Tables> {
  const connection: DatabaseConnection = {
    executeQuery: execute as DatabaseConnection['executeQuery'],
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
