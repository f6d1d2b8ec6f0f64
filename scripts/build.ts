import { buildCli } from './build/cli'
import { buildClient } from './build/client'
import { buildGates } from './build/gates'

const PARTS: Record<string, () => Promise<void>> = { cli: buildCli, client: buildClient, gates: buildGates }

// `npm run build -- cli client` builds just those parts.
const asked = process.argv.slice(2)
for (const [name, build] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) await build()
}
