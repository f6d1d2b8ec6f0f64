import { mkdirSync, writeFileSync } from 'node:fs'
import { DIALECTS } from '@/server/database/database'
import { readSchema } from './build/schema'
import { schemaDiff } from './schema-diff'

for (const dialect of DIALECTS) {
  mkdirSync(`prisma/migrations/${dialect}`, { recursive: true })
  writeFileSync(`prisma/migrations/${dialect}/0001-start.sql`, await schemaDiff(null, readSchema(), dialect))
}
