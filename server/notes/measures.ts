import type { CountFilter } from '@/domain/filter'
import type { MeasureCount } from '@/domain/notes/measures'
import type { Store } from '../database/database'
import { countNotes } from './count-notes'

export async function measureCounts(
  db: Store,
  filter: CountFilter,
): Promise<(MeasureCount & { gateId: number; version: string })[]> {
  const counts = await countNotes(db, filter, 'measure', ['gateId', 'version', 'name', 'limit', 'bin', 'verdict'])
  return counts.map((count) => ({ ...count, passed: count.verdict === 'pass' || count.verdict === 'allow' }))
}
