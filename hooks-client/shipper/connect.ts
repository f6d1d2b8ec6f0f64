import { ApiError } from '../api'
import { type Destination, saveDestination } from '../destination'
import { UserError } from '../protocol/user-error'
import { refreshTap } from '../tap/install-tap'
import { checkDestination } from './deliver'

/** A server's address as it is saved: no trailing slash, and nothing of a sign-in link's query. */
export function serverUrl(text: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new UserError(
      'Give the address of the server, such as https://gatewatch.example.com, with no password in it.',
    )
  }
  return url.origin + url.pathname.replace(/\/+$/, '')
}

/** Whether the token and the runs would cross a network unencrypted. */
export function isCleartext(url: string): boolean {
  const { protocol, hostname } = new URL(url)
  return protocol === 'http:' && !/^(?:localhost|127\.[\d.]+|\[::1])$/.test(hostname)
}

/** Sends this machine's data to a server from now on. Saves nothing unless the server takes the token. */
export async function connect(server: Destination): Promise<void> {
  if (!/^[!-~]+$/.test(server.token)) throw new UserError('That is not a token: it must be one word of plain ASCII.')
  await checkDestination(server).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error
    throw new UserError(`${server.url} refused the token. Make one there with \`gatewatch token create\`.`)
  })
  saveDestination(server)
  refreshTap()
}
