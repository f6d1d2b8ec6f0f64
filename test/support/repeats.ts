import { evidenceOf, type RepeatCount, type SampleCount } from '@/domain/review/strata'

export interface Call {
  fires: number
  isWrong: boolean
}

/**
 * The evidence once so many cards are judged with their repeats. `fires` has each fire's call, in the random order.
 * test/server/queue.test.ts holds the database to this model.
 */
export function evidenceAfterCards(fires: Call[], cards: number) {
  const judged = new Map<Call, number>()
  for (const [rank, call] of fires.entries()) if (judged.size < cards && !judged.has(call)) judged.set(call, rank)
  const gap = fires.findIndex((call) => !judged.has(call))
  const depth = gap < 0 ? fires.length : gap
  const counts = fires.map((call, reach): SampleCount => {
    return { poolId: 1, fires: 1, reach, label: judged.has(call) ? (call.isWrong ? 'wrong' : 'right') : '' }
  })
  const repeats = fires.flatMap((call, rank): RepeatCount[] => {
    if (!judged.has(call)) return []
    if (judged.get(call) !== rank) return [{ ...counts[rank], place: rank < depth ? 'reached' : 'ahead' }]
    return [{ ...counts[rank], place: fires.slice(rank + 1, depth).includes(call) ? 'card' : 'lone card' }]
  })
  const sampled = [...judged.values()].map((rank) => counts[rank])
  return evidenceOf({ counts, sampled, strays: [], repeats, strata: new Map([[1, 'sample']]) }, fires.length)
}
