import { setMaxListeners } from 'node:events'
import { UserError } from '@/core/user-error'
import { Exchange, PART, PROOF_PATH, SEALED_TYPE, type SealedHead, tokenHash, writeGreeting } from '@/core/wire/seal'
import { parseJson } from '../files/json'
import { commandDestination, type Destination } from './destination'

/** The server refused a request, or could not be reached (`status` is then null). */
export class ApiError extends UserError {
  constructor(
    message: string,
    readonly status: number | null,
    /** The system's name for why it could not be reached. */
    readonly code?: string,
  ) {
    super(message)
  }
}

export interface ApiRequest {
  method?: string
  /** Sent as JSON, by POST unless `method` says otherwise. A string or a Buffer is taken to be JSON already. */
  body?: unknown
  timeoutMs?: number
  signal?: AbortSignal
}

/** On Node 20, `AbortSignal.any` lets the garbage collector take a timeout signal, which then never fires. */
function deadline(timeoutMs: number, signal?: AbortSignal): AbortSignal {
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  setTimeout(() => controller.abort(new Error('it timed out')), timeoutMs).unref()
  if (signal?.aborted) abort()
  if (signal) setMaxListeners(0, signal)
  signal?.addEventListener('abort', abort, { signal: controller.signal })
  return controller.signal
}

interface Answer {
  status: number
  ok: boolean
  isSealed: boolean
  bytes: Buffer
}

async function ask(url: string, path: string, init: RequestInit): Promise<Answer> {
  try {
    const response = await fetch(url + path, { ...init, redirect: 'error' })
    const { status, ok, headers } = response
    const isSealed = headers.get('content-type') === SEALED_TYPE
    return { status, ok, isSealed, bytes: Buffer.from(await response.arrayBuffer()) }
  } catch (error) {
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException
    const problem = /SELF_SIGNED|^UNABLE_TO_(?:GET_ISSUER|VERIFY_LEAF)/.test(code ?? '')
      ? `The certificate of ${url} is not trusted (${code}). Name its authority's file in NODE_EXTRA_CA_CERTS.`
      : `No answer from Gatewatch at ${url} (${typeof code === 'string' ? code : message}).`
    throw new ApiError(problem, null, code)
  }
}

function refusal(url: string, status: number, bytes: Buffer): ApiError {
  const { error } = (parseJson(String(bytes)) ?? {}) as { error?: unknown }
  return new ApiError(typeof error === 'string' ? error : `${url} answered ${status}.`, status)
}

/** Throws unless the server shows that it knows the token. Gives the server's time. */
async function demandProof({ url, token }: Destination, exchange: Exchange, signal: AbortSignal): Promise<number> {
  const headers = { authorization: writeGreeting(exchange, token) }
  const { status, bytes } = await ask(url, PROOF_PATH, { headers, signal })
  const proof = exchange.open(PART.proof, bytes)
  if (proof) return Number(String(proof))
  if (status >= 500) throw refusal(url, status, bytes)
  const problem =
    status === 401
      ? `${url} does not know the token, so nothing was sent. The token is missing, wrong or revoked, or that is not your server.`
      : `What answers at ${url} is not Gatewatch, or is release 0.2.0 or earlier, which cannot prove it and must be upgraded, so nothing was sent.`
  throw new ApiError(problem, status === 401 ? status : null)
}

/** Gives the body of a success. Only a server that knows the token can read the request, or write such a reply. */
export async function requestApi(server: Destination, path: string, request: ApiRequest = {}): Promise<Buffer> {
  const { body, method = body === undefined ? 'GET' : 'POST', timeoutMs = 60_000 } = request
  const { url, token } = server
  const signal = deadline(timeoutMs, request.signal)
  const exchange = new Exchange(tokenHash(token))
  const { pathname, search } = new URL(path, url)
  const head: SealedHead = { token, search, provedAt: await demandProof(server, exchange, signal) }
  const sealedHead = exchange.seal(PART.head(method, pathname), JSON.stringify(head))
  const json = typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body)
  const { status, ok, isSealed, bytes } = await ask(url, pathname, {
    method,
    headers: { authorization: writeGreeting(exchange, token, sealedHead), 'content-type': SEALED_TYPE },
    body: method === 'GET' ? undefined : exchange.seal(PART.body, json ?? ''),
    signal,
  })
  // A proxy refuses in the clear.
  const reply = isSealed || ok ? exchange.open(PART.reply(status), bytes) : bytes
  if (!reply) throw new ApiError(`The reply from ${url} is not from the server that the request was for.`, null)
  if (!ok) throw refusal(url, status, reply)
  return reply
}

export async function callApi<Reply>(server: Destination, path: string, request?: ApiRequest): Promise<Reply> {
  const reply = parseJson(String(await requestApi(server, path, request)))
  if (!reply) throw new ApiError(`What answers at ${server.url} is not Gatewatch: its reply is not JSON.`, 200)
  return reply as Reply
}

/** The server for a command that cannot work without one. */
export function requireDestination(): Destination {
  const server = commandDestination()
  if (!server) throw new UserError('No Gatewatch server is known. Run `gatewatch start`, or set GATEWATCH_URL.')
  return server
}
