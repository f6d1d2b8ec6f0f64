import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import type { SentInventory } from '@/core/wire/inventory'
import type { SentRun } from '@/core/wire/run'
import type { SentEntry, SentThread } from '@/core/wire/transcript'
import { seededRandom } from '@/demo/random'
import type { SampleReply } from '@/domain/review/sample'
import { fleetBatches } from './fleet'
import { postAll } from './ingest'
import type { Subject } from './subject'

const SESSIONS_A_BATCH = 80
const REVIEWED_GATES = [0, 1, 2, 4, 7, 9, 16, 23]
const KINDS: Record<string, SentEntry['kind']> = { UserPromptSubmit: 'prompt', Stop: 'reply' }

/** The transcript of a session whose runs the taps have sent. */
function threadOf(runs: [SentRun, ...SentRun[]]): SentThread {
  const [{ input: first, repo, persona }] = runs
  const wired = [...groupBy(runs, ({ command }) => command).values()].map(([run]) => run)
  const steps = groupBy(runs, ({ input }) => String(input.tool_use_id ?? `${input.prompt_id} ${input.hook_event_name}`))
  const entries = [...steps].map(([id, own]): SentEntry => {
    const [{ input, startedAt }] = own
    const firings = [...groupBy(own, (run) => run.input.hook_event_name)].map(([event, together]) => ({
      event,
      from: together[0].startedAt,
      until: together[0].startedAt,
      due: together.map((run) => wired.findIndex(({ command }) => command === run.command)),
    }))
    return {
      id,
      kind: KINDS[input.hook_event_name] ?? 'call',
      at: startedAt,
      promptId: String(input.prompt_id),
      text: agent.readInput(input).said ?? '',
      tool: agent.readInput(input).tool ?? undefined,
      input: input.tool_input as SentEntry['input'],
      outcome: own.some(({ exitCode }) => exitCode === 2) ? 'blocked' : 'ok',
      model: 'claude-opus-5-6',
      tokens: { input: 4, cacheRead: 60_000, cacheWrite: 900, output: 300 },
      firings,
    }
  })
  const handlers = wired.map(({ command, input }) => ({ event: input.hook_event_name, command }))
  return { session: String(first.session_id), repo: String(repo), persona: persona ?? undefined, handlers, entries }
}

function* transcriptBatches(runs: Iterable<SentRun>): Generator<string> {
  let held: SentRun[] = []
  let sessions = 0
  const body = (): string =>
    JSON.stringify({ threads: [...groupBy(held, ({ input }) => input.session_id).values()].map(threadOf) })
  for (const run of runs) {
    if (run.input.session_id !== held.at(-1)?.input.session_id && ++sessions % SESSIONS_A_BATCH === 0) {
      yield body()
      held = []
    }
    held.push(run)
  }
  yield body()
}

/** Samples of 40 for eight gates, each with a flag, and a bulk label for another. */
async function review({ call }: Subject): Promise<void> {
  const random = seededRandom('review')
  const { gates }: { gates: { name: string; fires: number }[] } = JSON.parse(await call('/api/v1/gates'))
  // A wide fleet has several of most gates.
  const nameOf = (gate: number) =>
    gates.find(({ name, fires }) => fires > 0 && name.split('-')[1] === String(gate))?.name
  for (const gate of REVIEWED_GATES) {
    const sample: SampleReply = JSON.parse(await call('/api/v1/samples?limit=40', { filter: { gate: nameOf(gate) } }))
    const ids = sample.cards.map(({ run }) => run.id)
    for (const [label, runIds] of groupBy(ids, () => (random.chance(0.2) ? 'wrong' : 'right'))) {
      await call('/api/v1/labels', { runIds, label, sampleId: sample.id })
    }
    if (ids[0]) await call('/api/v1/flags', { reason: 'Made up for the benchmark.', runIds: [ids[0]] })
  }
  await call('/api/v1/labels', { filter: { gate: nameOf(31), days: 103 }, label: 'wrong' })
}

export function loadRuns({ url, token }: Subject, runs: Iterable<SentRun>): Promise<void> {
  return postAll(`${url}/api/v1/runs`, token, fleetBatches(runs, 1000))
}

/** What a server in use holds besides the runs: the repos' settings, every session's transcript, labels and flags. */
export async function loadSurroundings(
  subject: Subject,
  inventories: SentInventory[],
  runs: Iterable<SentRun>,
): Promise<void> {
  for (const inventory of inventories) await subject.call('/api/v1/inventory', inventory)
  await postAll(`${subject.url}/api/v1/transcripts`, subject.token, transcriptBatches(runs))
  await review(subject)
}
