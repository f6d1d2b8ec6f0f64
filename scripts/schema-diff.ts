import { readFileSync } from 'node:fs'
import { PrismaLibSql } from '@prisma/adapter-libsql'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import * as wasm from '@prisma/schema-engine-wasm/schema_engine_bg'
import type { Dialect } from '@/server/store/database/database'
import { inDialect } from './build/schema'

// Prisma's CLI needs a native engine that it downloads. Its WebAssembly engine ships in a package, and works offline.
const wasmFile = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm/schema_engine_bg'))
const { instance } = await WebAssembly.instantiate(readFileSync(wasmFile), { './schema_engine_bg.js': wasm })
wasm.__wbg_set_wasm(instance.exports)
;(instance.exports.__wbindgen_start as () => void)()

/** Relations are for queries alone: a foreign key would slow ingest, and SQLite rewrites a table to add one. */
function withoutForeignKeys(schema: string): string {
  return schema.replace('datasource db {', '$&\n  relationMode = "prisma"')
}

/** The SQL that takes a database from one schema text (null for an empty database) to another. */
export async function schemaDiff(from: string | null, to: string, dialect: Dialect): Promise<string> {
  const side = (schema: string) => ({
    tag: 'schemaDatamodel' as const,
    files: [{ path: 'schema.prisma', content: withoutForeignKeys(inDialect(schema, dialect)) }],
  })
  const engine = await wasm.SchemaEngine.new(
    { datamodels: [['schema.prisma', to]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ':memory:' })),
  )
  const { stdout } = await engine.diff({
    from: from === null ? { tag: 'empty' } : side(from),
    to: side(to),
    script: true,
    exitCode: false,
    filters: { externalTables: [], externalEnums: [] },
  })
  return dialect === 'sqlite' ? clusterByKey(stdout ?? '') : (stdout ?? '')
}

/** Stores tables with a compound key in key order, so that reading a range of keys is one sequential scan. */
function clusterByKey(script: string): string {
  return script.replace(/(\n {4}PRIMARY KEY \(.*\)(?:,\n.*)*\n\));/g, '$1 WITHOUT ROWID;')
}
