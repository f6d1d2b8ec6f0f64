import type { QueryCreator, RawBuilder } from 'kysely'
import type { LRUCache } from 'lru-cache'
import type { Prisma } from '@/server/generated/sqlite/client'
import type { Reach } from './revision'
import type { Tables } from './tables'

export const DIALECTS = ['sqlite', 'postgresql'] as const
export type Dialect = (typeof DIALECTS)[number]

/** Prisma's models, and SQL that runs unchanged on both dialects. */
export interface Store {
  readonly prisma: Prisma.TransactionClient
  /** Typed SQL, for what Prisma cannot say or says too slowly. Integers come back as numbers. */
  readonly sql: QueryCreator<Tables>
  readonly dialect: Dialect
  /** The owner's time zone, in which days are counted. */
  readonly zone: string
  /** Plain text, for work that knows no model. */
  rows<Row>(query: RawBuilder<unknown>): Promise<Row[]>
}

export interface Database extends Store {
  /**
   * Runs `work` in a transaction that is the only writer, in any process, so it may read and then write.
   * Inside it, use only the store that it is handed: the database itself does not see what it has written.
   * A shorter `reach` than the default leaves more answers in memory.
   */
  write<Result>(work: (tx: Store) => Promise<Result>, reach?: Reach): Promise<Result>
  /** Changes with every write. */
  revision(): Promise<string>
  /** What remember.ts holds. It is here so that pages, routes and jobs, which are bundled apart, share it. */
  readonly memory: LRUCache<string, { stamp: string; answer: Promise<unknown> }>
  /** See remember-awhile.ts. */
  readonly mayTrail?: boolean
  close(): Promise<void>
}

// Next bundles each part of the app apart, so the one connection is shared through a global.
const shared = globalThis as { gatewatchDatabase?: Database }

export function shareDatabase(db: Database): void {
  shared.gatewatchDatabase = db
}

/** The database that server/main.ts opened. */
export function database(): Database {
  if (!shared.gatewatchDatabase) throw new Error('The database is not open: start the server with `gatewatch start`.')
  return shared.gatewatchDatabase
}
