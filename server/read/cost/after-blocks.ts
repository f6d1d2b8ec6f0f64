import type { AfterBlocks } from '@/domain/compare/cost'
import type { CountFilter } from '@/domain/filter'
import type { Store } from '@/server/store/database/database'
import { COUNT, col, eb, first, orElse, plus, subquery, total } from '@/server/store/database/expressions'
import { runsOf } from '@/server/store/runs/run-filter'

const MOST_BLOCKS = 500
const NO_LATER_PROMPT = 1e15

const ENTRY_AGENT = orElse(col('e.agentId'), '')
const RUN_AGENT = orElse(col('r.agentId'), '')

const NEXT_PROMPT = subquery('Entry as e')
  .select('at')
  .where('sessionId', '=', col('r.sessionId'))
  .where('until', '>', col('r.startedAt'))
  .where('from', '>', col('r.startedAt'))
  .where('kind', '=', 'prompt')
  .where(ENTRY_AGENT, '=', RUN_AGENT)
  .orderBy('until')

/** Counts the blocked agent's own messages, from each block up to the next prompt. */
export async function afterBlocks(db: Store, filter: CountFilter): Promise<AfterBlocks | null> {
  const latest = runsOf(db, { ...filter, verdicts: ['block'] })
    .select(['sessionId', 'agentId', 'startedAt'])
    .orderBy('startedAt', 'desc')
    .limit(MOST_BLOCKS)
  const blocks = subquery(latest.as('r'))
    .select([
      'sessionId',
      RUN_AGENT.as('agent'),
      'startedAt',
      orElse(first(NEXT_PROMPT), NO_LATER_PROMPT).as('endedAt'),
    ])
    .where(eb.exists(subquery('Usage').select('sessionId').where('sessionId', '=', col('r.sessionId'))))
  const span = ['sessionId', 'agent', 'endedAt'] as const
  const input = plus(col('e.inputTokens'), col('e.cacheReadTokens'), col('e.cacheWriteTokens'))
  const sums = await db.sql
    .with('blocks', () => blocks)
    .with('spans', (from) =>
      from
        .selectFrom('blocks')
        .select(({ fn }) => [...span, fn.min('startedAt').as('startedAt')])
        .groupBy(span),
    )
    .selectFrom('spans')
    .innerJoin('Entry as e', 'e.sessionId', 'spans.sessionId')
    .select(({ selectFrom }) => [
      selectFrom('blocks').select(COUNT.as('count')).$asScalar().as('blocks'),
      COUNT.as('turns'),
      orElse(total(input), 0).as('inputTokens'),
      orElse(total(col('e.outputTokens')), 0).as('outputTokens'),
    ])
    .whereRef('e.until', '>', 'spans.startedAt')
    .whereRef('e.at', '>', 'spans.startedAt')
    .whereRef('e.at', '<', 'spans.endedAt')
    .where('e.model', 'is not', null)
    .whereRef(ENTRY_AGENT, '=', 'spans.agent')
    .executeTakeFirst()
  return sums?.blocks ? sums : null
}
