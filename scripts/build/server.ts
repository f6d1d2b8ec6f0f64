import { rmSync } from 'node:fs'
import { bundle } from './bundle'
import { QUICK_TO_LOAD } from './quick-to-load'

export async function buildServer(): Promise<void> {
  rmSync('dist/server', { recursive: true, force: true })
  await bundle({
    // Piscina starts each thread from the worker.js beside its own code.
    entryPoints: {
      main: 'server/main.ts',
      tasks: 'server/edges/workers/worker.ts',
      reader: 'server/edges/workers/reader.ts',
      worker: 'node_modules/piscina/dist/worker.js',
    },
    outdir: 'dist/server',
    splitting: true,
    ...QUICK_TO_LOAD,
  })
}
