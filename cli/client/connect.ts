import { UserError } from '@/core/user-error'
import { ApiError } from '@/hooks-client/api/api'
import { saveDestination, serverUrl } from '@/hooks-client/api/destination'
import { checkDestination } from '@/hooks-client/shipper/deliver'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { askForSecret } from '../prompts'

/** Sends this machine's data to a server from now on. Saves nothing unless the server takes the token. */
export async function connectTo(address: string, options: { token?: string }): Promise<void> {
  const url = serverUrl(address, "The server's address")
  const given = options.token || process.env.GATEWATCH_TOKEN
  const token = (given || (await askForSecret('Token, from `gatewatch token create` on the server'))).trim()
  if (!token) throw new UserError('A token is needed: give it with --token, in GATEWATCH_TOKEN or on stdin.')
  if (!/^[!-~]+$/.test(token)) throw new UserError('That is not a token: it must be one word of plain ASCII.')
  await checkDestination({ url, token }).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error
    throw new UserError(`${url} refused the token. Make one there with \`gatewatch token create\`.`)
  })
  saveDestination({ url, token })
  refreshTap()
  console.log(`Connected to ${url}. Wrap this machine's hooks with \`gatewatch install\`.`)
}
