import type { CountFilter } from '@/domain/filter'
import type { MeasureCount } from '@/domain/notes/measures'
import { isPass } from '@/hooks-client/protocol/vocabulary'
import type { Store } from '../database/database'
import { countNotes } from './count-notes'

export async function measureCounts(
  db: Store,
  filter: CountFilter,
): Promise<(MeasureCount & { gateId: number; version: string })[]> {
  const counts = await countNotes(db, filter, 'measure', ['gateId', 'version', 'name', 'limit', 'bin', 'verdict'])
  return counts
    .filter(({ verdict }) => verdict !== 'cancelled')
    .map((count) => ({ ...count, passed: isPass(count.verdict) }))
}
