import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { HINDERING_VERDICTS, PASS_VERDICTS } from '@/core/vocabulary'
import type { RunFilter } from '@/domain/filter'
import type { SuspectsReply } from '@/domain/review/sample'
import { signsOf } from '@/domain/review/suspects'
import type { Store } from '@/server/store/database/database'
import { coalesce, col, eb, first, listOf, onlyIf, plus, subquery } from '@/server/store/database/expressions'
import { onlyFires } from '@/server/store/review/fires'
import { NEWEST_FIRST, runsOf, sessionRuns } from '@/server/store/runs/run-filter'
import { IS_ENFORCED } from '@/server/store/runs/series-filter'
import { runsWithIds } from '../runs/run-detail'
import { CALL_RAN, runsSoonAfter } from './call-ran'
import { cardsOf } from './cards'

const EXAMINED_FIRES = 500
const MOMENTS_MS = 2 * 60_000
const PASSES_COMPARED = 3
const PROMPT_WITHIN_MS = 30 * 60_000

const PROMPT_IN_TRANSCRIPT = subquery('Entry')
  .select('text')
  .where('sessionId', '=', col('r.sessionId'))
  .where(eb.between('Entry.until', col('r.startedAt'), plus(col('r.startedAt'), PROMPT_WITHIN_MS)))
  .where('at', '>', col('r.startedAt'))
  .where('kind', '=', 'prompt')
  .where('agentId', 'is', null)
  .orderBy('until')

const PROMPT_SERIES = subquery('Series')
  .select('id')
  .where('grain', '=', 'full')
  .where('handlerId', 'in', subquery('Handler').select('id').where('event', 'in', agent.eventsOf('prompt')))

const PROMPT_SEEN_BY_TAP = runsSoonAfter(PROMPT_WITHIN_MS)
  .select('subject')
  .where('startedAt', '>', col('r.startedAt'))
  .where('callId', 'is', null)
  .where('seriesId', 'in', PROMPT_SERIES)
  .orderBy('startedAt')

function latestFires(db: Store, filter: RunFilter) {
  // Nobody saw a fire that had no effect, so what followed was no answer to it.
  const wasHindered = eb('s.verdict', 'in', HINDERING_VERDICTS).and('r.sessionId', '>', 0).and(IS_ENFORCED)
  return db.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(['r.id', 'r.seq', onlyIf(eb('s.verdict', '=', 'ask').and(IS_ENFORCED), CALL_RAN).as('ran')])
    .select(onlyIf(wasHindered, coalesce(first(PROMPT_IN_TRANSCRIPT), first(PROMPT_SEEN_BY_TAP))).as('nextPrompt'))
    .where('r.seq', 'in', runsOf(db, onlyFires(filter)).select('r.seq').orderBy(NEWEST_FIRST).limit(EXAMINED_FIRES))
    .orderBy(NEWEST_FIRST)
    .execute()
}

/** The same gate's first few passes after each fire. */
function followingPasses(db: Store, fires: { seq: number }[]) {
  const seqs = fires.map(({ seq }) => seq)
  const passes = sessionRuns(db)
    .innerJoin('Run as later', 'later.sessionId', 'r.sessionId')
    .innerJoin('Series as ls', 'ls.id', 'later.seriesId')
    .innerJoin('Handler as lh', 'lh.id', 'ls.handlerId')
    .select(({ fn }) => [
      'r.id as fireId',
      'later.id',
      fn
        .agg<number>('row_number')
        .over((fire) => fire.partitionBy('r.seq').orderBy('later.startedAt'))
        .as('position'),
    ])
    .where('r.seq', 'in', listOf(db, seqs))
    .where('r.sessionId', '>', 0)
    .whereRef('later.startedAt', '>', 'r.startedAt')
    .where('later.startedAt', '<=', plus(col('r.startedAt'), MOMENTS_MS))
    .where('ls.verdict', 'in', PASS_VERDICTS)
    .where('ls.fault', '=', '')
    .whereRef('ls.enforced', '=', 's.enforced')
    .whereRef('lh.gateId', '=', 'h.gateId')
  return db.sql
    .selectFrom(passes.as('passes'))
    .select(['fireId', 'id'])
    .where('position', '<=', PASSES_COMPARED)
    .orderBy('position')
    .execute()
}

/** Nominates suspects among the latest fires, and gives cards for the first that are unlabelled. */
export async function listSuspects(db: Store, filter: RunFilter, limit: number): Promise<SuspectsReply> {
  const fires = await latestFires(db, filter)
  const passes = await followingPasses(db, fires)
  const ids = [...fires, ...passes].map(({ id }) => id)
  const runs = new Map((await runsWithIds(db, ids)).map((run) => [run.id, run]))
  const passesByFire = groupBy(passes, ({ fireId }) => fireId)
  const suspects = fires.flatMap(({ id, ran, nextPrompt }) => {
    const fire = runs.get(id)
    if (!fire) return []
    const later = (passesByFire.get(id) ?? []).flatMap((pass) => runs.get(pass.id) ?? [])
    const signs = signsOf({ fire, passes: later, ran: ran === null ? null : ran === 1, nextPrompt })
    return signs.length > 0 ? { run: fire, signs } : []
  })
  return {
    cards: await cardsOf(db, suspects.filter(({ run }) => run.label === null).slice(0, limit)),
    order: suspects.map(({ run }) => run.id),
    examined: fires.length,
  }
}
