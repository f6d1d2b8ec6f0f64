import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { DIALECTS } from '@/server/store/database/database'
import { inDialect, readSchema } from './schema'
import { unlessFresh } from './unless-fresh'

export function generateClients(): Promise<void> {
  return unlessFresh('server/generated', ['prisma/schema'], async () => {
    mkdirSync('server/generated', { recursive: true })
    for (const dialect of DIALECTS) {
      const file = `server/generated/${dialect}.prisma`
      writeFileSync(file, inDialect(readSchema(), dialect).replace(/output\s*= ".*"/, `output = "./${dialect}"`))
      // The CLI downloads its schema engine unless told of one. `generate` never runs it, so any executable will do.
      const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }
      execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--schema', file], { env })
    }
  })
}
