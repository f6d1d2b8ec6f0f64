import type { ReactNode } from 'react'
import { Estimate } from '@/components/review/estimate'
import { standings } from '@/server/read/findings/review-findings'
import { progressOf } from '@/server/read/review/sample-cards'
import type { Scope } from '../screen'

/** The false positives of the one gate that the filter names, with its standing. */
export async function GateEstimate({ db, filter }: Scope): Promise<ReactNode> {
  const progress = await progressOf(db, filter)
  const standing = progress.figure.wrong > 0 ? (await standings(db, filter)).get(filter.gateIds?.[0] ?? 0) : undefined
  return <Estimate progress={progress} standing={standing} />
}
