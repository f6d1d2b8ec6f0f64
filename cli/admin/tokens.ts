import { localZone } from '@/domain/days'
import { formatTime } from '@/domain/format'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import type { LimitedToken } from '@/server/edges/access/limited-tokens'
import { printable } from '../terminal'

const TOKENS = '/api/v1/tokens'

/** Only the token goes to stdout, so that a script can capture it. */
export async function createToken(name: string, { read }: { read?: boolean }): Promise<void> {
  const body = { name, access: read ? 'reader' : 'sender' }
  const { token } = await callApi<{ token: string }>(requireDestination(), TOKENS, { body })
  console.log(token)
  console.error(
    read
      ? 'This token can only read, and is not shown again. Set GATEWATCH_TOKEN to it for `gatewatch mcp`.'
      : 'This token can only send, and is not shown again. Give it to `gatewatch connect` on the other machine.',
  )
}

export async function listTokens(): Promise<void> {
  const { tokens } = await callApi<{ tokens: LimitedToken[] }>(requireDestination(), TOKENS)
  if (tokens.length === 0) console.log('There are no tokens. Make one with `gatewatch token create NAME`.')
  const timeZone = localZone()
  const width = Math.max(...tokens.map(({ name }) => name.length))
  for (const { name, access, createdAt, lastUsedAt } of tokens) {
    const used = lastUsedAt === null ? 'never used' : `last used about ${formatTime(lastUsedAt, timeZone)}`
    console.log(
      `${printable(name.padEnd(width))}  created ${formatTime(createdAt, timeZone)}, ${used}${access === 'reader' ? '; reads' : ''}`,
    )
  }
}

export async function revokeToken(name: string): Promise<void> {
  await callApi(requireDestination(), `${TOKENS}/${encodeURIComponent(name)}`, { method: 'DELETE' })
  console.log(`Revoked ${printable(name)}.`)
}
