import { once } from 'node:events'
import { type IncomingMessage, type RequestOptions, request } from 'node:http'
import { text } from 'node:stream/consumers'

/** Unlike `fetch`, this sends any Host header and any path just as given. With `unfinished`, the body never ends. */
export async function rawRequest(
  url: string,
  { body = '', unfinished = false, ...options }: RequestOptions & { body?: string | Buffer; unfinished?: boolean } = {},
) {
  const sent = request(url, { agent: false, ...options })
  if (unfinished) sent.write(body)
  else sent.end(body)
  const [reply] = (await once(sent, 'response')) as [IncomingMessage]
  sent.on('error', () => {})
  const answer = { status: reply.statusCode, headers: reply.headers, text: await text(reply) }
  if (unfinished) sent.destroy()
  return answer
}
