import { buildCli } from './build/cli'
import { buildClient } from './build/client'
import { buildGates } from './build/gates'
import { generateClients } from './build/prisma'
import { buildServer } from './build/server'
import { buildWeb } from './build/web'

const PARTS: Record<string, () => Promise<void>> = {
  prisma: generateClients,
  cli: buildCli,
  client: buildClient,
  gates: buildGates,
  server: buildServer,
  web: buildWeb,
}

// `npm run build -- cli client` builds just those parts.
const asked = process.argv.slice(2)
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) throw new Error(`There is no part named ${unknown}. The parts are: ${Object.keys(PARTS).join(', ')}.`)
for (const [name, build] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) await build()
}
