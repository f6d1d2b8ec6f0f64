import { sql } from 'kysely'
import { agent } from '@/core/agents'
import { coalesce, col, eb, first, oneIf, plus, subquery } from '@/server/store/database/expressions'

/** How long an ask may wait for its answer and still be paired with the tap's record of the finished call. */
const PATIENCE_MS = 30 * 60_000

/** The runs `later` of the same session as a run `r`, from its start until some time after. */
export function runsSoonAfter(withinMs: number) {
  return subquery('Run as later')
    .where('later.sessionId', '=', col('r.sessionId'))
    .where(({ between }) => between('later.startedAt', col('r.startedAt'), plus(col('r.startedAt'), withinMs)))
}

const IN_TRANSCRIPT = subquery('Entry')
  .select(oneIf(eb('Entry.outcome', 'in', ['ok', 'failed'])).as('ran'))
  .where('id', '=', col('r.callId'))
  .where('outcome', 'is not', null)

const AFTER_THE_CALL = agent.eventsOf('after-tool', 'tool-failed')

const SEEN_BY_TAP = runsSoonAfter(PATIENCE_MS)
  .select(sql.lit(1).as('ran'))
  .where('later.callId', '=', col('r.callId'))
  .where(eb('r.sessionId', '>', 0))
  .where(({ ref }) => {
    const handlerId = subquery('Series').select('handlerId').where('id', '=', ref('later.seriesId'))
    return eb(subquery('Handler').select('event').where('id', '=', handlerId), 'in', AFTER_THE_CALL)
  })

/** For a run `r`: 1 if its call went on to run, 0 if a transcript shows that it did not, else null. */
export const CALL_RAN = coalesce(first(IN_TRANSCRIPT), first(SEEN_BY_TAP))
