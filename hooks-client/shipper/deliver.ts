import { z } from 'zod'
import type { SanitizedRun } from '@/core/masking/sanitize'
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

/** Anything may answer 200, a captive portal for one. Only a reply that accounts for every run acknowledges them. */
async function post(server: Destination, runs: SanitizedRun[], signal?: AbortSignal): Promise<Rejection[]> {
  const request = { body: { runs, sentAt: Date.now() }, timeoutMs: TIMEOUT_MS, signal }
  const reply = replySchema.safeParse(await callApi(server, '/api/v1/runs', request)).data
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
