import { saveDestination } from '@/hooks-client/destination'
import { ensureStateDir, statePath } from '@/hooks-client/home'
import { watchInventory } from '@/hooks-client/inventory/watch-inventory'
import { ownerToken } from '@/hooks-client/owner-token'
import { shipContinuously } from '@/hooks-client/shipper/ship-continuously'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { printable } from '../terminal'
import { launchServer } from './launch-server'
import { openBrowser } from './open-browser'

export interface StartOptions {
  host: string
  port: number
  open: boolean
}

/** The client half: each of these runs until the signal aborts. */
const COLLECTORS: ((signal: AbortSignal) => Promise<void>)[] = [shipContinuously, watchInventory]

export async function start({ host, port, open }: StartOptions): Promise<void> {
  ensureStateDir()
  const token = ownerToken()
  const databaseUrl = process.env.GATEWATCH_DATABASE_URL || statePath('gatewatch.db')
  const server = await launchServer({ host, port, databaseUrl, token })
  saveDestination({ url: server.url, token })
  refreshTap()

  const link = `${server.url}/?token=${encodeURIComponent(token)}`
  console.log(`Gatewatch is running. This link signs you in:\n\n  ${link}\n\nPress Ctrl-C to stop.`)
  if (open) await openBrowser(link)

  // The dashboard stays useful when one source fails, so the others go on.
  for (const collect of COLLECTORS) {
    collect(server.ended).catch((error: Error) => {
      if (!server.ended.aborted) console.error(`gatewatch: ${printable(error.message)}`)
    })
  }
}
