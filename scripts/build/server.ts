import { rmSync } from 'node:fs'
import { bundle } from './bundle'

export async function buildServer(): Promise<void> {
  rmSync('dist/server', { recursive: true, force: true })
  await bundle({ entryPoints: ['server/main.ts'], outdir: 'dist/server', splitting: true })
}
