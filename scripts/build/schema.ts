import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Dialect } from '@/server/store/database/database'

const SCHEMA_DIR = 'prisma/schema'

/** The whole schema as one text, as it is written: for SQLite. */
export function readSchema(): string {
  return readdirSync(SCHEMA_DIR)
    .sort()
    .map((file) => readFileSync(join(SCHEMA_DIR, file), 'utf8'))
    .join('\n')
}

export function inDialect(schema: string, dialect: Dialect): string {
  return schema.replace('provider = "sqlite"', `provider = "${dialect}"`)
}
