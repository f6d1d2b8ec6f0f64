import { sortBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { dayOf } from '@/domain/days'
import { type Call, callsAlone, callsBeside, SAME_CALL_MS, type TrialRun } from '@/domain/modes/compare-runs'
import { type Evidence, weighTrial } from '@/domain/modes/evidence'
import type { Spell } from '@/domain/modes/period'
import type { Store } from '@/server/store/database/database'
import { eb, listOf } from '@/server/store/database/expressions'
import { rankOf } from '@/server/store/review/fires'
import { readLimits } from '@/server/store/review/limits'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { LABEL, NEWEST_FIRST, runsOf } from '@/server/store/runs/run-filter'
import { CANDIDATE_HANDLERS } from './periods'
import { runsDuring } from './spells'

/** A trial that has run longer is judged by its latest runs. */
const MOST_RUNS = 5000

const COLUMNS = [
  ...(['r.id', 'r.sessionId', 'r.agentId', 'r.callId', 'r.subject', 'r.startedAt', 's.verdict', 's.fault'] as const),
  LABEL.as('label'),
]

export interface TrialResult {
  /** In an order that is random, and the same each time. */
  calls: Call[]
  evidence: Evidence
}

/** What an earlier text of the script did says nothing of the one that would go live. */
async function latestVersionsRuns(db: Store, trial: Spell): Promise<TrialRun[]> {
  const runs = await runsDuring(db, trial)
    .select([...COLUMNS, 's.repoId', 's.handlerId', 's.version'])
    .orderBy(NEWEST_FIRST)
    .limit(MOST_RUNS)
    .execute()
  return [...groupBy(runs, ({ repoId, handlerId }) => `${repoId} ${handlerId}`).values()].flatMap((own) => {
    const latest = own.find(({ version }) => version)?.version ?? ''
    return own.filter(({ version }) => version === latest)
  })
}

/** The live gate may itself be paused. Another candidate is never it. */
function liveRunsNear(db: Store, { gateId }: Spell, tried: readonly TrialRun[]): Promise<TrialRun[]> {
  const times = tried.map(({ startedAt }) => startedAt)
  const [start, end] = [Math.min(...times) - SAME_CALL_MS, Math.max(...times) + SAME_CALL_MS]
  return runsOf(db, { ...ALL_TIME, from: dayOf(start, db.zone), gateIds: [gateId], enforced: 'any' })
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(COLUMNS)
    .where('s.handlerId', 'not in', CANDIDATE_HANDLERS)
    .where('r.sessionId', 'in', listOf(db, uniq(tried.map(({ sessionId }) => sessionId))))
    .where(eb.between('r.startedAt', start, end))
    .execute()
}

export async function readTrial(db: Store, trial: Spell): Promise<TrialResult> {
  const tried = await latestVersionsRuns(db, trial)
  const isBeside = trial.mode === 'candidate' && tried.length > 0
  const found = isBeside ? callsBeside(tried, await liveRunsNear(db, trial, tried)) : callsAlone(tried)
  const ranked = found.map((call) => ({ call, rank: call.difference ? rankOf(call.judged.id) : 0 }))
  const calls = sortBy(ranked, ['rank']).map(({ call }) => call)
  return { calls, evidence: weighTrial(calls, (await readLimits(db)).probation) }
}
