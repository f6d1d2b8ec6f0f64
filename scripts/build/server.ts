import { rmSync } from 'node:fs'
import { bundle } from './bundle'

export async function buildServer(): Promise<void> {
  rmSync('dist/server', { recursive: true, force: true })
  await bundle({
    entryPoints: { main: 'server/main.ts', worker: 'server/workers/worker.ts' },
    outdir: 'dist/server',
    splitting: true,
  })
}
