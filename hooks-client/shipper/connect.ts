import { UserError } from '@/core/user-error'
import { ApiError } from '../api/api'
import { type Destination, saveDestination } from '../api/destination'
import { refreshTap } from '../tap/install-tap'
import { checkDestination } from './deliver'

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
