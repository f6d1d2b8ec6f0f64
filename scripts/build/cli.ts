import { rmSync } from 'node:fs'
import { bundle } from './bundle'

export async function buildCli(): Promise<void> {
  rmSync('dist/cli', { recursive: true, force: true })
  await bundle({ entryPoints: ['cli/gatewatch.ts'], outdir: 'dist/cli', splitting: true })
}
