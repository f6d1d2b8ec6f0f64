import { z } from 'zod'
import { MASKING_EDITION } from '@/core/masking/edition'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { PACKED_RUNS_PATH, packRuns } from '@/core/packs/packed-runs'
import { MAX_BATCH_RUNS } from '@/core/wire/run'
import { ApiError, callApi } from '../api/api'
import type { Destination } from '../api/destination'
import type { Rejection } from '../spool/rejected'

const TIMEOUT_MS = 15_000
/** Refusals that may be about one run, or about the size of the batch, and not about the server or the token. */
const BATCH_REFUSALS = [400, 413, 422]

const replySchema = z.object({
  accepted: z.number(),
  duplicates: z.number(),
  rejected: z.array(z.object({ index: z.number(), reason: z.string() })),
})

/** Fewer save the server less than the commit that they could have shared with others' runs. */
const FEWEST_TO_PACK = 100
/** From a proxy that lets through only the routes that it was told of. */
const NO_SUCH_ROUTE = [403, 404, 405]

/** Many runs go as the server will store them, where it takes that. */
async function send(server: Destination, stamped: SanitizedRun[], signal?: AbortSignal): Promise<unknown> {
  const runs = stamped.map(({ masking: _, ...run }) => run as SanitizedRun)
  const sendTo = (path: string, batch: object): Promise<unknown> =>
    callApi(server, path, { body: { ...batch, sentAt: Date.now() }, timeoutMs: TIMEOUT_MS, signal })
  if (runs.length >= FEWEST_TO_PACK && stamped.every(({ masking }) => masking === MASKING_EDITION)) {
    try {
      return await sendTo(PACKED_RUNS_PATH, packRuns(runs))
    } catch (error) {
      if (!(error instanceof ApiError && NO_SUCH_ROUTE.includes(error.status ?? 0))) throw error
    }
  }
  return sendTo('/api/v1/runs', { runs })
}

/** Anything may answer 200, a captive portal for one. Only a reply that accounts for every run acknowledges them. */
async function post(server: Destination, runs: SanitizedRun[], signal?: AbortSignal): Promise<Rejection[]> {
  const reply = replySchema.safeParse(await send(server, runs, signal)).data
  if (!reply || reply.accepted + reply.duplicates + reply.rejected.length !== runs.length) {
    throw new ApiError(`What answers at ${server.url} does not acknowledge runs as Gatewatch does.`, 200)
  }
  return reply.rejected.flatMap(({ index, reason }) => (runs[index] ? { reason, run: runs[index] } : []))
}

/** Throws unless a Gatewatch server is there and takes runs with this token. */
export async function checkDestination(server: Destination, signal?: AbortSignal): Promise<void> {
  await post(server, [], signal)
}

/** Resolves, with those that were refused, once the server has answered for every run. Throws an ApiError otherwise. */
export async function deliver(server: Destination, runs: SanitizedRun[], signal?: AbortSignal): Promise<Rejection[]> {
  const [first] = runs
  if (!first) return []
  if (runs.length <= MAX_BATCH_RUNS) {
    try {
      return await post(server, runs, signal)
    } catch (error) {
      if (!(error instanceof ApiError && BATCH_REFUSALS.includes(error.status ?? 0))) throw error
      // A proxy that refuses everything must not empty the spool into the rejected runs.
      await checkDestination(server, signal)
      if (runs.length === 1) return [{ reason: error.message, run: first }]
    }
  }
  const half = Math.min(MAX_BATCH_RUNS, Math.ceil(runs.length / 2))
  return [...(await deliver(server, runs.slice(0, half), signal)), ...(await deliver(server, runs.slice(half), signal))]
}
