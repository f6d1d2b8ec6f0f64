import { chmodSync, statSync } from 'node:fs'
import { saveDestination } from '@/hooks-client/destination'
import { ensureStateDir } from '@/hooks-client/home'
import { watchInventory } from '@/hooks-client/inventory/watch-inventory'
import { ownerToken } from '@/hooks-client/owner-token'
import { shipContinuously } from '@/hooks-client/shipper/ship-continuously'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { followTranscripts } from '@/hooks-client/transcripts/follow-transcripts'
import { localSendToken } from '@/server/access/secrets'
import { databaseUrl } from '../database-url'
import { printable } from '../terminal'
import { launchServer } from './launch-server'
import { openBrowser } from './open-browser'

export interface StartOptions {
  host: string
  port: number
  open: boolean
}

/** The client half: each of these runs until the signal aborts. */
const COLLECTORS: ((signal: AbortSignal) => Promise<void>)[] = [shipContinuously, watchInventory, followTranscripts]

export async function start({ host, port, open }: StartOptions): Promise<void> {
  const dir = ensureStateDir()
  // The user may have made the folder, open to others.
  const { mode } = statSync(dir)
  if (mode & 0o077) chmodSync(dir, mode & 0o700)
  const token = ownerToken()
  const server = await launchServer({ host, port, databaseUrl: databaseUrl(), token })
  saveDestination({ url: server.url, token: localSendToken(token), ownerToken: token })
  refreshTap()

  console.log(`Gatewatch is running. This link signs you in:\n\n  ${server.printedLink()}\n\nPress Ctrl-C to stop.`)
  if (open) await openBrowser(server.launchLink())

  // The dashboard stays useful when one source fails, so the others go on.
  for (const collect of COLLECTORS) {
    collect(server.ended).catch((error: Error) => {
      if (!server.ended.aborted) console.error(`gatewatch: ${printable(error.message)}`)
    })
  }
}
