import { hash } from 'node:crypto'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { groupBy } from '@/core/group-by'
import type { RecordedRun, ReplayResult } from '@/core/wire/replay'
import { mapStrings } from '@/hooks-client/files/json'
import { isWithin } from '@/hooks-client/files/paths'
import { statOrNull } from '@/hooks-client/files/read-file'
import { type RehearsalOptions, type Venue, withVenues } from '../gate-tests/checkout-copy'
import { runGate } from '../gate-tests/run-gate'
import { withScratchFolder } from '../gate-tests/scratch-folder'
import { PastTranscripts } from './past-transcript'
import type { ReplayJob } from './plan-replay'

export interface Replayed extends ReplayResult {
  run: RecordedRun
  reason: string | null
  /** Whether the gate was given all that it read the first time. */
  exact: boolean
}

/** Runs each job, oldest first. The gate counts in a scratch folder, never in its real state. */
export function runReplay(jobs: ReplayJob[], onDone: () => void, options: RehearsalOptions): Promise<Replayed[]> {
  return withVenues(options, (venueOf) =>
    withScratchFolder(async (stateRoot) => {
      const transcripts = new PastTranscripts()
      const limit = pLimit(options.jobs ?? 1)
      // Copied first, so that no gate's time limit runs meanwhile.
      for (const { stage } of jobs) venueOf(stage.projectDir)
      const results = chainsOf(jobs).map((chain) =>
        limit(async () => {
          const replayed: Replayed[] = []
          for (const job of chain) {
            replayed.push(await replayOne(job, venueOf(job.stage.projectDir), stateRoot, transcripts))
            onDone()
          }
          return replayed
        }),
      )
      return (await Promise.all(results)).flat()
    }),
  )
}

/** The Stops of one prompt go one after another, since a gate may count its blocks. Every other job stands alone. */
function chainsOf(jobs: ReplayJob[]): ReplayJob[][] {
  const chains = groupBy(jobs, ({ input, run }) =>
    JSON.stringify('stop_hook_active' in input && input.prompt_id ? [input.session_id, input.prompt_id] : run.id),
  )
  return [...chains.values()]
}

async function replayOne(
  { run, agent, input: recorded, stage }: ReplayJob,
  venue: Venue,
  stateRoot: string,
  transcripts: PastTranscripts,
): Promise<Replayed> {
  const { handlers, readsTranscript } = stage
  const { projectDir, move } = venue
  const input = mapStrings(recorded, move)
  const env = {
    GATEWATCH_REPLAY: '1',
    GATEWATCH_REPLAY_AT: new Date(run.startedAt).toISOString(),
    GATEWATCH_GATE_STATE: join(stateRoot, hash('sha256', run.repoKey)),
    ...(run.persona && { GATEWATCH_PERSONA: run.persona }),
  }
  const isInProject = typeof input.cwd === 'string' && isWithin(projectDir, input.cwd)
  const cwd = isInProject && statOrNull(String(input.cwd))?.isDirectory() ? String(input.cwd) : projectDir
  const rehearsal = { agent, event: run.event, venue, cwd, env }
  const judgeWith = async (given: typeof input | null): Promise<Replayed> => {
    const { verdict, fault, reason } = await runGate(handlers, given ?? input, rehearsal)
    return { run, verdict, fault, reason, exact: !run.altered && given !== null }
  }
  if (!readsTranscript) return judgeWith(input)
  // Only Claude Code's transcripts can be cut back to the time of a run.
  if (agent.name !== 'claude-code') return judgeWith(null)
  return withScratchFolder(async (dir) => judgeWith(await transcripts.asItWas(input, run.startedAt, dir, move)))
}
