import { type Day, lastDays } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { EVERYWHERE, rangeParams } from '@/domain/links'
import { type Caution, cautionOf } from '@/domain/review/caution'
import type { Store } from '@/server/store/database/database'
import { onlyFires } from '@/server/store/review/fires'
import { readLimits } from '@/server/store/review/limits'
import { countRuns } from '@/server/store/runs/count-runs'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { falsePositivesByGate } from './false-positives'

/** A gate is judged by the first of these in which it fired. */
const PERIODS = [
  { days: 30, enforced: true, words: '30 days' },
  { days: 365, enforced: true, words: 'a year' },
  { days: 365, enforced: false, words: 'a pause or a trial' },
]

/**
 * By gate id, for those of these gates that should not be extended. Whatever would urge that asks here first.
 * It reads every repo, since the one in view may be the one that lacks the gate.
 */
export async function readCautions(
  db: Store,
  { to, labelledBefore }: Filter,
  gateIds: readonly number[],
): Promise<Map<number, Caution>> {
  const work = (changed = gateIds) => findCautions(db, to, labelledBefore, changed)
  const found = await rememberByGate(db, ['cautions', to, labelledBefore], gateIds, work, 'review')
  return new Map(found.map(({ gateId, caution }) => [gateId, caution]))
}

async function findCautions(db: Store, to: Day, labelledBefore: number | undefined, gateIds: readonly number[]) {
  const cautions: { gateId: number; caution: Caution }[] = []
  let left = gateIds
  for (const { days, enforced, words } of PERIODS) {
    if (left.length === 0) break
    const filter = { ...lastDays(days, to), gateIds: left, enforced, labelledBefore }
    const fires = new Map((await countRuns(db, onlyFires(filter), ['gateId'])).map((row) => [row.gateId, row.fires]))
    if (fires.size === 0) continue
    const limits = await readLimits(db, labelledBefore)
    for (const [gateId, figure] of await falsePositivesByGate(db, filter, fires)) {
      const query = { gateId, ...EVERYWHERE, ...rangeParams(filter), enforced: enforced ? undefined : 'false' }
      const caution = cautionOf(figure, limits, query, words)
      if (caution) cautions.push({ gateId, caution })
    }
    left = left.filter((id) => !fires.has(id))
  }
  return cautions
}
