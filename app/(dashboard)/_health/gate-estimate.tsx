import type { ReactNode } from 'react'
import { Estimate } from '@/components/review/estimate'
import type { CountFilter } from '@/domain/filter'
import type { Store } from '@/server/database/database'
import { progressOf } from '@/server/review/sample-cards'
import { standings } from '@/server/review/standings'

/** The false positives of the one gate that the filter names, with its standing. */
export async function GateEstimate({ db, filter }: { db: Store; filter: CountFilter }): Promise<ReactNode> {
  const progress = await progressOf(db, filter)
  const standing = progress.figure.wrong > 0 ? (await standings(db, filter)).get(filter.gateIds?.[0] ?? 0) : undefined
  return <Estimate progress={progress} standing={standing} />
}
