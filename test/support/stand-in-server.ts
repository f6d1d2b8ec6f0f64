import { afterEach } from 'vitest'
import { PACKED_RUNS_PATH } from '@/core/packs/packed-runs'
import { unpackRuns } from '@/server/edges/http/unpack-runs'
import { listen, sealedListener } from './sealed-server'

const closers: (() => void)[] = []
afterEach(() => {
  for (const close of closers.splice(0)) close()
})

export const acknowledge = (runs: unknown[]) => ({
  status: 200,
  body: { accepted: runs.length, duplicates: 0, rejected: [] },
})

/** Answers as a proxy or a broken server might. Set `answer`; a null from it leaves the request hanging. */
export async function standInServer() {
  const token = 'stand-in'
  const respond = async (runs: Record<string, unknown>[]) => {
    standIn.requests++
    const reply = standIn.answer(runs)
    if (!reply) return new Promise<never>(() => {})
    if (reply.status === 200) standIn.received.push(...runs)
    return new Response(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body), {
      status: reply.status,
    })
  }
  // To any other token it is a program that cannot prove itself.
  const { url, close } = await listen(
    sealedListener(
      token,
      (path, body) => {
        standIn.paths.push(path)
        return respond((path === PACKED_RUNS_PATH ? unpackRuns(body as never) : (body as { runs?: [] })).runs ?? [])
      },
      () => respond([]),
    ),
  )
  closers.push(close)
  const standIn = {
    destination: { url, token },
    answer: acknowledge as (runs: Record<string, unknown>[]) => { status: number; body: unknown } | null,
    paths: [] as string[],
    received: [] as Record<string, unknown>[],
    requests: 0,
    close,
  }
  return standIn
}
