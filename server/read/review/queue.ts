import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { Filter } from '@/domain/filter'
import { afterCards, type Backlog, backlogOf, HAND_CARDS, isQueued, neediest } from '@/domain/gates/review-queue'
import type { ReviewCard } from '@/domain/review/sample'
import { evidenceOf } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { COUNT } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { onlyFires } from '@/server/store/review/fires'
import { countRuns } from '@/server/store/runs/count-runs'
import { runsOf } from '@/server/store/runs/run-filter'
import { readLabels } from './false-positives'
import { Deck } from './sample-cards'

/** By gate, how many different calls its unlabelled fires were on, as far as their first lines tell. */
async function countCalls(db: Store, filter: Filter, gateIds: number[]): Promise<Map<number, number>> {
  const calls = runsOf(db, onlyFires({ ...filter, gateIds, label: 'none' as const }))
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .select(['h.gateId', 's.verdict', 's.tool', 'r.subject', 'r.reason'])
    .distinct()
  const rows = await db.sql
    .selectFrom(calls.as('calls'))
    .select(['gateId', COUNT.as('calls')])
    .groupBy('gateId')
    .execute()
  return new Map(rows.map((row) => [row.gateId, row.calls]))
}

async function readBacklogs(db: Store, filter: Filter): Promise<Map<number, Backlog>> {
  const gateIds = (await allGates(db)).filter(isQueued).map(({ id }) => id)
  const counts = await countRuns(db, onlyFires({ ...filter, gateIds }), ['gateId', 'verdict'])
  const labels = await readLabels(db, filter, ['gateId'])
  const calls = await countCalls(db, filter, gateIds)
  const backlogs = new Map<number, Backlog>()
  for (const [id, own] of groupBy(counts, ({ gateId }) => gateId)) {
    const fires = sumBy(own, (count) => count.fires)
    const evidence = evidenceOf(labels, fires, ({ gateId }) => gateId === id)
    backlogs.set(id, backlogOf(id, own, evidence, calls.get(id) ?? 0))
  }
  return backlogs
}

/** The next cards across all guards. `draw` draws a sample over one gate's fires, and gives its id. */
export async function readQueue(
  db: Store,
  filter: Filter,
  limit: number,
  draw: (gateId: number) => Promise<number>,
): Promise<ReviewCard[]> {
  const backlogs = await readBacklogs(db, filter)
  const decks = new Map<number, Deck>()
  const cards: ReviewCard[] = []
  for (let next = neediest(backlogs.values()); next && cards.length < limit; next = neediest(backlogs.values())) {
    const { gateId } = next
    const deck = decks.get(gateId) ?? (await Deck.of(db, await draw(gateId), { withRepeats: true }))
    decks.set(gateId, deck)
    const hand = await deck.deal(Math.min(HAND_CARDS, limit - cards.length))
    cards.push(...hand)
    const settled = sumBy(hand, ({ repeats }) => 1 + (repeats?.fires ?? 0))
    if (hand.length === 0) backlogs.delete(gateId)
    else backlogs.set(gateId, afterCards(next, hand.length, settled))
  }
  return [...groupBy(cards, ({ run }) => run.gateId).values()].flat()
}
