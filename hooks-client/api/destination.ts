import { existsSync } from 'node:fs'
import { z } from 'zod'
import { UserError } from '@/core/user-error'
import { statePath } from '../files/home'
import { parseJson } from '../files/json'
import { readSmallFile } from '../files/read-file'
import { writeStateFile } from '../files/state-file'

/** A server, and the token to show it. */
export interface Destination {
  url: string
  token: string
}

const savedSchema = z.object({
  url: z.string(),
  token: z.string(),
  /** For commands, where the server is this user's own. Collectors show `token`, which can only send. */
  ownerToken: z.string().optional(),
})
type SavedDestination = z.infer<typeof savedSchema>

const FILE = 'server.json'
const MAX_FILE_BYTES = 64 * 1024

export const HOW_TO_CONNECT = 'Run `gatewatch start`, or `gatewatch connect URL`.'

/** Null where the file is missing or damaged. For those who are about to replace it. */
export function intactDestination(): SavedDestination | null {
  return savedSchema.safeParse(parseJson(String(readSmallFile(statePath(FILE), MAX_FILE_BYTES)).trim())).data ?? null
}

/** The server that `start` or `connect` recorded. Recorded data goes only here, whatever the environment says. */
export function savedDestination(): SavedDestination | null {
  if (!existsSync(statePath(FILE))) return null
  const saved = intactDestination()
  if (!saved) throw new UserError(`${statePath(FILE)} cannot be read. ${HOW_TO_CONNECT}`)
  return saved
}

export function saveDestination(destination: SavedDestination): void {
  writeStateFile(FILE, JSON.stringify(destination))
}

/** A server's address as it is saved: no trailing slash, and nothing of a sign-in link's query. */
export function serverUrl(text: string, source: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new UserError(`${source} must be such as https://gatewatch.example.com, with no password in it.`)
  }
  return url.origin + url.pathname.replace(/\/+$/, '')
}

/** The server that a command talks to. The saved token is never shown to another server. */
export function commandDestination(): Destination | null {
  const saved = savedDestination()
  const [given, token] = [process.env.GATEWATCH_URL?.trim(), process.env.GATEWATCH_TOKEN?.trim()]
  const url = given ? serverUrl(given, 'GATEWATCH_URL') : saved?.url
  if (!url) return null
  // fetch would refuse it with a message that quotes it.
  if (token && /[^\t -\xff]/.test(token)) throw new UserError('GATEWATCH_TOKEN must be one line of plain text.')
  const isSaved = saved && (!given || url === serverUrl(saved.url, statePath(FILE)))
  return { url, token: token || (isSaved ? (saved.ownerToken ?? saved.token) : '') }
}
