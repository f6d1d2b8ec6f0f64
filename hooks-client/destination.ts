import { existsSync, readFileSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { ensureStateDir, statePath } from './home'

/** A server, and the token to show it. */
export interface Destination {
  url: string
  token: string
}

interface SavedDestination extends Destination {
  /** For commands, where the server is this user's own. Collectors show `token`, which can only send. */
  ownerToken?: string
}

const FILE = 'server.json'

/** The server that `start` or `connect` recorded. Recorded data goes only here, whatever the environment says. */
export function savedDestination(): SavedDestination | null {
  return existsSync(statePath(FILE)) ? JSON.parse(readFileSync(statePath(FILE), 'utf8')) : null
}

export function saveDestination(destination: SavedDestination): void {
  ensureStateDir()
  writeFileAtomic.sync(statePath(FILE), `${JSON.stringify(destination)}\n`, { mode: 0o600 })
}

/** The server that a command talks to. The saved token is never shown to another server. */
export function commandDestination(): Destination | null {
  const saved = savedDestination()
  const url = process.env.GATEWATCH_URL?.replace(/\/+$/, '') || saved?.url
  if (!url) return null
  return { url, token: process.env.GATEWATCH_TOKEN || (url === saved?.url ? (saved.ownerToken ?? saved.token) : '') }
}
