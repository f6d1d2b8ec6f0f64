import { text as readAll } from 'node:stream/consumers'
import { isCancel, password } from '@clack/prompts'
import { UserError } from '@/core/user-error'
import { serverUrl } from '@/hooks-client/api/destination'
import { connect } from '@/hooks-client/shipper/connect'

async function askForToken(): Promise<string> {
  if (!process.stdin.isTTY) return readAll(process.stdin)
  const answer = await password({ message: 'Token, from `gatewatch token create` on the server' })
  return isCancel(answer) ? '' : answer
}

export async function connectTo(address: string, options: { token?: string }): Promise<void> {
  const url = serverUrl(address, "The server's address")
  const token = (options.token || process.env.GATEWATCH_TOKEN || (await askForToken()))?.trim()
  if (!token) throw new UserError('A token is needed: give it with --token, in GATEWATCH_TOKEN or on stdin.')
  await connect({ url, token })
  console.log(`Connected to ${url}. Wrap this machine's hooks with \`gatewatch install DIR\`.`)
}
