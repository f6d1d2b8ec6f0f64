import { uniq } from 'es-toolkit'
import { AGENT_NAMES, type AgentName, HINDERING_VERDICTS } from '@/core/vocabulary'
import { isActiveGuard } from '@/domain/coverage/guards'
import { spanOf } from '@/domain/days'
import type { CountFilter, Filter } from '@/domain/filter'
import { type HeldRun, type Leak, leaksAt, type Post, postsOf } from '@/domain/findings/leaks'
import { notPortableFinding } from '@/domain/findings/rules/not-portable'
import type { Store } from '@/server/store/database/database'
import { eb, listOf } from '@/server/store/database/expressions'
import { withInputs } from '@/server/store/inputs/load-inputs'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { seriesMatching } from '@/server/store/runs/series-filter'
import { scriptOf } from '../gates/scripts'
import { readFleet } from '../inventory/read-fleet'
import { repoTest } from '../inventory/workplaces'
import { allAgents } from '../runs/places'
import { latestOfEach } from '../runs/runs'
import type { FindingSource } from './source'

/** A guard has only a few ways to refuse, so its latest refusals in each repo show them. */
const RUNS_PER_SERIES = 5

/** Of the agents whose rules we know, those that ran a gate within the range or have hooks in a file of their own. It may leave out a lone one. */
export async function agentsInUse(db: Store, { from, to }: Filter): Promise<AgentName[]> {
  const wired = uniq((await readFleet(db, { from, to })).wirings.map(({ agents }) => agents[0]))
  // One agent is no comparison, whether or not it ran, and most owners have one.
  if (uniq([...wired, ...(await allAgents(db))]).length < 2) return []
  const ran = (await countRuns(db, { from, to }, ['agent'])).map(({ agent }) => agent)
  return AGENT_NAMES.filter((name) => ran.includes(name) || wired.includes(name))
}

export async function listLeaks(db: Store, filter: Filter): Promise<Leak[]> {
  const inUse: string[] = await agentsInUse(db, filter)
  if (inUse.length < 2) return []
  const isInView = await repoTest(db, { ...filter, agent: undefined })
  const posts = postsOf((await readFleet(db, filter)).wirings.filter(isActiveGuard)).filter(
    ({ agent, repo }) => isInView(repo) && inUse.includes(agent) && (filter.agent ?? agent) === agent,
  )
  if (posts.length === 0) return []
  const held = await heldRuns(db, posts, spanOf(filter, db.zone).end)
  const scripts = new Map<string, string | null>()
  for (const version of uniq(held.map((run) => run.version))) scripts.set(version, await scriptOf(db, version))
  return leaksAt(posts, held, scripts)
}

/** From any repo, and any time before `end`. */
async function heldRuns(db: Store, posts: Post[], end: number): Promise<HeldRun[]> {
  const gateIds = uniq(posts.map(({ gate }) => gate.id))
  const versions = listOf(db, uniq(posts.flatMap((post) => post.versions)))
  const refusals: CountFilter = { ...ALL_TIME, gateIds, verdicts: HINDERING_VERDICTS, sources: ['observed'] }
  const series = seriesMatching(db, refusals, 'full', eb('s.version', 'in', versions).and('s.fault', '=', ''))
  const rows = await latestOfEach(db, series, RUNS_PER_SERIES, end)
    .select(['r.id', 'h.gateId', 'h.event', 's.version', 's.agent', 's.verdict'])
    .select(['r.exitCode', 'r.stdout', 'r.stderr', 'r.packId', 'r.packLine'])
    .orderBy('r.startedAt', 'desc')
    .execute()
  // Silence proves nothing where the text was kept back or has expired.
  const silent = await withInputs(
    db,
    rows.filter(({ stdout, stderr }) => !stdout && !stderr),
  )
  const doubtful = new Set(silent.filter(({ input, trimmed }) => !input || trimmed).map(({ id }) => id))
  return rows.filter(({ id }) => !doubtful.has(id)) as HeldRun[]
}

export const portabilityFindings: FindingSource = async (db, filter) =>
  (await listLeaks(db, filter)).map(notPortableFinding)
