import { chmodSync, statSync } from 'node:fs'
import { intactDestination, saveDestination } from '@/hooks-client/api/destination'
import { ensureStateDir } from '@/hooks-client/files/home'
import { ownerToken } from '@/hooks-client/files/state-file'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { localSendToken } from '@/server/edges/access/secrets'
import { databaseUrl } from '../database-url'
import { printable } from '../terminal'
import { startCollectors } from './collect'
import { launchServer } from './launch-server'
import { offerLink, openSignedIn, signInLink } from './open-browser'

export async function start({ host, port, open }: { host: string; port: number; open: boolean }): Promise<void> {
  const dir = ensureStateDir()
  // The user may have made the folder, open to others.
  const { mode } = statSync(dir)
  if (mode & 0o077) chmodSync(dir, mode & 0o700)
  const token = ownerToken()
  const server = await launchServer({ host, port, databaseUrl: databaseUrl(), token })
  const connected = intactDestination()
  if (connected && !connected.ownerToken) {
    console.error(
      `This machine was sending to ${printable(connected.url)}, and now sends here. \`gatewatch connect\` changes it back.`,
    )
  }
  saveDestination({ url: server.url, token: localSendToken(token), ownerToken: token })
  refreshTap()

  const own = { url: server.url, token }
  // Output that is not a terminal's may be kept in a log.
  const offer = process.stdout.isTTY ? `This link signs you in:\n\n  ${signInLink(own.url, token)}` : offerLink(own)
  console.log(`Gatewatch is running. ${offer}\n\nPress Ctrl-C to stop. \`gatewatch open\` gives a fresh link.`)
  if (open && process.stdout.isTTY) await openSignedIn(own)

  startCollectors(server.ended)
}
