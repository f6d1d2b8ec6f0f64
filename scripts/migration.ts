// `npm run migration -- NAME` writes the SQL that takes both databases from the last migration to prisma/schema.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { DIALECTS } from '@/server/store/database/database'
import { readSchema } from './build/schema'
import { schemaDiff } from './schema-diff'

/** The schema as the last migration left it. */
const MIGRATED = 'prisma/migrations/migrated.prisma'

const name = process.argv[2] ?? ''
if (!/^[a-z][a-z0-9-]*$/.test(name)) {
  console.error('Name the migration in lower case: npm run migration -- add-something')
  process.exit(1)
}

const before = existsSync(MIGRATED) ? readFileSync(MIGRATED, 'utf8') : null
const schema = readSchema()
const scripts = []
for (const dialect of DIALECTS) {
  scripts.push({ dir: `prisma/migrations/${dialect}`, sql: await schemaDiff(before, schema, dialect) })
}
const hasChanged = scripts.some(({ sql }) => /^\s*[A-Z]/m.test(sql))
for (const { dir, sql } of hasChanged ? scripts : []) {
  mkdirSync(dir, { recursive: true })
  const file = `${dir}/${String(readdirSync(dir).length + 1).padStart(4, '0')}-${name}.sql`
  writeFileSync(file, sql)
  console.log(`Wrote ${file}.`)
}
if (!hasChanged) console.log('No table has changed, so no migration is needed.')
writeFileSync(MIGRATED, schema)
