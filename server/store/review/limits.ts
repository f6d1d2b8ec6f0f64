import { DEFAULT_LIMITS, type Limits } from '@/domain/review/standing'
import type { Database, Store } from '../database/database'
import { readSetting, writeSetting } from '../database/settings'

const KEY = 'falsePositiveLimits'

export async function readLimits(db: Store): Promise<Limits> {
  return JSON.parse((await readSetting(db, KEY)) ?? 'null') ?? DEFAULT_LIMITS
}

export function saveLimits(db: Database, limits: Limits): Promise<void> {
  return db.write((tx) => writeSetting(tx, KEY, JSON.stringify(limits)))
}
