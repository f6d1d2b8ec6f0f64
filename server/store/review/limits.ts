import { DEFAULT_LIMITS, type Limits } from '@/domain/review/standing'
import type { Database, Store } from '../database/database'
import { readSetting, writeSetting } from '../database/settings'

const KEY = 'falsePositiveLimits'

const PAST_KEY = 'pastFalsePositiveLimits'

async function pastLimits(db: Store): Promise<{ until: number; limits: Limits }[]> {
  return JSON.parse((await readSetting(db, PAST_KEY)) ?? '[]')
}

/** As they stand, or stood before a moment. */
export async function readLimits(db: Store, before?: number): Promise<Limits> {
  const past = before === undefined ? undefined : (await pastLimits(db)).find(({ until }) => until >= before)
  return past?.limits ?? JSON.parse((await readSetting(db, KEY)) ?? 'null') ?? DEFAULT_LIMITS
}

export function saveLimits(db: Database, limits: Limits, now: number): Promise<void> {
  return db.write(async (tx) => {
    const past = [...(await pastLimits(tx)), { until: now, limits: await readLimits(tx) }]
    await writeSetting(tx, PAST_KEY, JSON.stringify(past))
    await writeSetting(tx, KEY, JSON.stringify(limits))
  })
}
