import { chunk } from 'es-toolkit'
import pLimit from 'p-limit'
import { type SanitizedRun, sanitizeRun } from '@/core/masking/sanitize'
import { PACKED_RUNS_PATH, packRuns } from '@/core/packs/packed-runs'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import { type IngestReply, MAX_BATCH_RUNS, runSchema, type SentRun } from '@/core/wire/run'
import { callApi } from '@/hooks-client/api/api'
import { fleetRuns } from './fleet'
import { CONNECTIONS, postAll } from './ingest'
import { type Figure, timeMs } from './measure'
import type { Subject } from './subject'

/** The two servers take turns, so that whatever else the machine does falls on both. The first turn is not timed. */
const TURNS = 6
const RUNS_A_TURN = 20_000

/** As the shipper has a run: judged, masked, and under an id that begins with its time. */
function shipped(run: SentRun): SanitizedRun {
  const id = `${run.startedAt.toString(36)}-${run.id.replaceAll('-', '').slice(0, 16)}`
  return sanitizeRun(runSchema.parse({ ...run, id, agent: DEFAULT_AGENT }))
}

function packedBodies(runs: SentRun[]): Buffer[] {
  return chunk(runs, MAX_BATCH_RUNS).map((batch) => Buffer.from(JSON.stringify(packRuns(batch.map(shipped)))))
}

/** What the hook of disler/claude-code-hooks-multi-agent-observability posts for the same input. It has no batches. */
function peerBody({ input, repo, startedAt }: SentRun): Buffer {
  const { session_id, hook_event_name, tool_name, tool_use_id } = input
  const event = { source_app: repo, session_id, hook_event_type: hook_event_name, timestamp: startedAt, model_name: '' }
  return Buffer.from(JSON.stringify({ ...event, payload: input, tool_name, tool_use_id }))
}

async function sendSealed(subject: Subject, bodies: Buffer[]): Promise<void> {
  const inTurn = pLimit(CONNECTIONS)
  const send = async (body: Buffer): Promise<void> => {
    const reply = await callApi<IngestReply>(subject, PACKED_RUNS_PATH, { body })
    if (reply.accepted !== MAX_BATCH_RUNS) throw new Error(`Not every run was stored: ${JSON.stringify(reply)}`)
  }
  await Promise.all(bodies.map((body) => inTurn(send, body)))
}

/** Times the servers alone: each one's bodies are made beforehand. `peer` is the address of one that is running. */
export async function measurePackedIngest(subject: Subject, peer?: string): Promise<Figure[]> {
  const ms = { packing: 0, ours: 0, peers: 0 }
  const fleet = fleetRuns(TURNS * RUNS_A_TURN, Date.now(), 'packed')
  let peakMb = 0
  let cpuMs = 0
  for (let turn = 0; turn < TURNS; turn++) {
    if (turn === 1) Object.assign(ms, { packing: 0, ours: 0, peers: 0 })
    const runs = Array.from({ length: RUNS_A_TURN }, () => fleet.next().value as SentRun)
    let bodies: Buffer[] = []
    ms.packing += await timeMs(() => {
      bodies = packedBodies(runs)
    })
    const cpuBefore = subject.cpuMs()
    ms.ours += await timeMs(() => sendSealed(subject, bodies))
    if (turn > 0) cpuMs += subject.cpuMs() - cpuBefore
    peakMb = Math.max(peakMb, subject.memoryMb())
    if (!peer) continue
    const events = runs.map(peerBody)
    ms.peers += await timeMs(() => postAll(new URL('/events', peer).href, '', events))
  }
  const rate = (work: string, spent: number): Figure => ({
    work,
    value: ((TURNS - 1) * RUNS_A_TURN * 1000) / spent,
    unit: 'a second',
  })
  const beside = { ratio: { value: ms.peers / ms.ours, of: 'the peer' }, target: { atLeast: 2 } }
  return [
    rate('Runs that one client masks and packs', ms.packing),
    { ...rate('Runs stored, as the shipper sends a backlog', ms.ours), ...(peer && beside) },
    ...(peer ? [rate('Events that the peer stores, as its hook sends them', ms.peers)] : []),
    { work: 'Our processor time for each run', value: (1000 * cpuMs) / ((TURNS - 1) * RUNS_A_TURN), unit: 'µs' },
    { work: 'Server memory under that', value: peakMb, unit: 'MB', target: { atMost: 500 } },
  ]
}
