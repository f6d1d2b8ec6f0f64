import { inventorySchema, type SentInventory } from '@/core/wire/inventory'
import { storeInventory } from '@/server/ingest/store-inventory'
import type { Database } from '@/server/store/database/database'
import { HOUR } from './runs'

type SentHandler = SentInventory['handlers'][number]

/** The gate `name`, wrapped and guarding Bash, unless `overrides` says otherwise. It agrees with `aRun`. */
export function wired(name = 'guard', overrides: Partial<SentHandler> = {}): SentHandler {
  const script = `.claude/hooks/${name}.sh`
  return {
    event: 'PreToolUse',
    command: script,
    script,
    matcher: 'Bash',
    source: 'project',
    file: '.claude/settings.json',
    line: 9,
    version: 'v1',
    wrapped: true,
    ...overrides,
  }
}

/** Stores a scan of `/work/<repo>`, made an hour ago unless `overrides` says otherwise. */
export function scan(db: Database, repo: string, handlers: SentHandler[], overrides: Partial<SentInventory> = {}) {
  const inventory = { repo: `/work/${repo}`, machine: 'laptop', scannedAt: Date.now() - HOUR, handlers, ...overrides }
  return storeInventory(db, inventorySchema.parse(inventory))
}
