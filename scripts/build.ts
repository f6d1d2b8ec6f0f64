import { copyFileSync } from 'node:fs'
import { withScratchFolder } from '@/gate-kit/gate-tests/scratch-folder'
import { bundle, bundleProgram } from './build/bundle'
import { buildSdk } from './build/gates/sdk'
import { buildStarterGates } from './build/gates/starter-gates'
import { generateClients } from './build/prisma'
import { buildWeb } from './build/web'

async function buildGates(): Promise<void> {
  await withScratchFolder(buildSdk)
  await withScratchFolder(buildStarterGates)
}

async function buildClient(): Promise<void> {
  // One file with no imports: it is copied out of the package, and must outlive it.
  await bundle({ entryPoints: ['hooks-client/shipper/main.ts'], outfile: 'dist/client/shipper.mjs', minify: true })
  // Claude Code runs mods without Node.
  const observer = { entryPoints: ['hooks-client/mods/observer/register.ts'], outfile: 'dist/client/observer.js' }
  await bundle({ ...observer, platform: 'neutral', banner: {} })
  for (const script of ['record.sh', 'mute.sh', 'tap.sh'])
    copyFileSync(`hooks-client/tap/${script}`, `dist/client/${script}`)
}

const SERVER_ENTRIES = {
  main: 'server/main.ts',
  tasks: 'server/edges/workers/worker.ts',
  reader: 'server/edges/workers/reader.ts',
  // Piscina starts each thread from the worker.js beside its own code.
  worker: 'node_modules/piscina/dist/worker.js',
}

const PARTS: Record<string, () => Promise<void>> = {
  prisma: generateClients,
  cli: () => bundleProgram('dist/cli', ['cli/gatewatch.ts']),
  client: buildClient,
  gates: buildGates,
  server: () => bundleProgram('dist/server', SERVER_ENTRIES),
  web: buildWeb,
}

// `npm run build -- cli client` builds just those parts.
const asked = process.argv.slice(2)
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) throw new Error(`There is no part named ${unknown}. The parts are: ${Object.keys(PARTS).join(', ')}.`)
for (const [name, build] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) await build()
}
