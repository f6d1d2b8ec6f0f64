import open from 'open'
import { UserError } from '@/core/user-error'
import { linkExpiry } from '@/core/wire/seal'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import { issuePass } from '@/server/edges/access/secrets'
import { say } from '../terminal'

/** A link is printed too, so a machine with no browser loses nothing. */
export async function openBrowser(link: string): Promise<void> {
  await open(link).catch(() => {})
}

export function signInLink(url: string, secret: string): string {
  return `${url}/?token=${encodeURIComponent(secret)}`
}

/** A link that does not hold the owner's token, with how long it lasts. */
export function offerLink({ url, token }: Destination): string {
  return `This link signs you in for the next hour:\n\n  ${signInLink(url, issuePass('printed', token, Date.now()))}`
}

/** With a link that works once, since every user of the machine can see a browser's command line. */
export function openSignedIn({ url, token }: Destination): Promise<void> {
  return openBrowser(signInLink(url, issuePass('launch', token, Date.now())))
}

export async function openDashboard(options: { open: boolean }): Promise<void> {
  const server = requireDestination()
  if (linkExpiry(server.token))
    throw new UserError('One link cannot make another. Set GATEWATCH_TOKEN to the owner’s token.')
  // A browser hands its link to whatever holds the port, so first see that the server does, and that this is the owner.
  await callApi(server, '/api/v1/revision')
  say(offerLink(server))
  if (options.open) await openSignedIn(server)
}
