import type { Store } from '@/server/store/database/database'
import { resolveSeries, type SeriesIds } from '@/server/store/runs/series'
import type { PreparedRun } from '../prepare/prepare-run'
import { type ResolvedHandler, resolveHandlers } from './handlers'
import { resolveRepos } from './repos'
import { resolveSessions } from './sessions'
import { resolveVersions } from './version-aliases'

/** A run with the ids of everything it belongs to. */
export interface LinkedRun extends PreparedRun {
  handlerId: number
  gateId: number
  repoId: number
  /** 0 where it has no session. */
  sessionId: number
  series: SeriesIds
}

/** Adds the ids to the runs themselves: copies would take a tenth of the time of ingest. */
export async function linkRuns(tx: Store, runs: readonly PreparedRun[]): Promise<LinkedRun[]> {
  const handlers = await resolveHandlers(
    tx,
    runs.map((run) => run.handler),
  )
  const repos = await resolveRepos(
    tx,
    runs.map((run) => run.repoKey),
  )
  await resolveVersions(tx, runs)
  const repoIdOf = (run: PreparedRun): number => repos.get(run.repoKey) as number
  const sessions = await resolveSessions(
    tx,
    runs
      .filter((run) => run.sessionKey)
      .map((run) => {
        const { startedAt, durationMs, agentId } = run.columns
        const endedAt = startedAt + Math.round(durationMs ?? 0)
        return {
          key: run.sessionKey,
          repoId: repoIdOf(run),
          agent: run.agent,
          persona: run.persona,
          model: agentId ? null : run.model,
          startedAt,
          endedAt,
        }
      }),
  )
  const linked = runs.map((run, i) => {
    const { id: handlerId, gateId } = handlers[i] as ResolvedHandler
    const session = sessions.get(run.sessionKey)
    // A subagent works for whoever started it.
    if (run.columns.agentId) run.persona ||= session?.persona ?? ''
    return Object.assign(run, { handlerId, gateId, repoId: repoIdOf(run), sessionId: session?.id ?? 0 })
  })
  const series = await resolveSeries(tx, linked)
  return linked.map((run, i) => Object.assign(run, { series: series[i] as SeriesIds }))
}
