import { UserError } from '@/core/user-error'
import { ApiError } from '@/hooks-client/api/api'
import { type Destination, saveDestination, serverUrl } from '@/hooks-client/api/destination'
import { checkDestination } from '@/hooks-client/shipper/deliver'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { askForSecret } from '../prompts'

/** Sends this machine's data to a server from now on. Saves nothing unless the server takes the token. */
async function connect(server: Destination): Promise<void> {
  if (!/^[!-~]+$/.test(server.token)) throw new UserError('That is not a token: it must be one word of plain ASCII.')
  await checkDestination(server).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error
    throw new UserError(`${server.url} refused the token. Make one there with \`gatewatch token create\`.`)
  })
  saveDestination(server)
  refreshTap()
}

export async function connectTo(address: string, options: { token?: string }): Promise<void> {
  const url = serverUrl(address, "The server's address")
  const given = options.token || process.env.GATEWATCH_TOKEN
  const token = (given || (await askForSecret('Token, from `gatewatch token create` on the server'))).trim()
  if (!token) throw new UserError('A token is needed: give it with --token, in GATEWATCH_TOKEN or on stdin.')
  await connect({ url, token })
  console.log(`Connected to ${url}. Wrap this machine's hooks with \`gatewatch install\`.`)
}
