import type { Database } from '../database/database'

export interface Job {
  everyMs: number
  run(db: Database, now: number): Promise<void>
}
