import { setMaxListeners } from 'node:events'
import { commandDestination, type Destination } from './destination'
import { UserError } from './protocol/user-error'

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

export async function requestApi(server: Destination, path: string, request: ApiRequest = {}): Promise<Response> {
  const { body, method = body === undefined ? 'GET' : 'POST', timeoutMs = 60_000, signal } = request
  const response = await fetch(server.url + path, {
    method,
    headers: { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' },
    body: typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body),
    signal: deadline(timeoutMs, signal),
    redirect: 'error',
  }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    const { code, message }: NodeJS.ErrnoException = error.cause ?? error
    const problem = /SELF_SIGNED|^UNABLE_TO_(?:GET_ISSUER|VERIFY_LEAF)/.test(code ?? '')
      ? `The certificate of ${server.url} is not trusted (${code}). Name its authority's file in NODE_EXTRA_CA_CERTS.`
      : `No answer from Gatewatch at ${server.url} (${typeof code === 'string' ? code : message}).`
    throw new ApiError(problem, null, code)
  })
  if (response.ok) return response
  const reply = (await response.json().catch(() => ({}))) as { error?: string }
  throw new ApiError(reply.error ?? `${server.url} answered ${response.status}.`, response.status)
}

export async function callApi<Reply>(server: Destination, path: string, request?: ApiRequest): Promise<Reply> {
  const response = await requestApi(server, path, request)
  return (await response.json().catch(() => {
    throw new ApiError(`What answers at ${server.url} is not Gatewatch, or its reply was cut off.`, response.status)
  })) as Reply
}

/** The server for a command that cannot work without one. */
export function requireDestination(): Destination {
  const server = commandDestination()
  if (!server) throw new UserError('No Gatewatch server is known. Run `gatewatch start`, or set GATEWATCH_URL.')
  return server
}
