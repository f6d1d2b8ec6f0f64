import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'

/** Runs a slow build step, unless `outDir` was built from these very sources. */
export async function unlessFresh(outDir: string, sources: string[], build: () => Promise<void>): Promise<void> {
  const hash = createHash('sha256')
  for (const file of globSync([...sources, 'package.json', 'scripts/build']).sort()) {
    hash.update(file).update(readFileSync(file))
  }
  const stamp = hash.digest('hex')
  const stampFile = join(outDir, '.sources')
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return
  rmSync(outDir, { recursive: true, force: true })
  await build()
  writeFileSync(stampFile, stamp)
}
