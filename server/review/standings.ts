import type { Filter } from '@/domain/filter'
import type { Standing } from '@/domain/review/standing'
import type { Store } from '../database/database'
import { reviewFindings } from '../findings/review-findings'

/** By gate id. They are read from the findings, which judge only current versions, so that every screen agrees. */
export async function standings(db: Store, { from, to, repo, persona }: Filter): Promise<Map<number | null, Standing>> {
  const findings = await reviewFindings(db, { from, to, repo, persona }, Date.now())
  return new Map(
    findings.flatMap(({ gateId, kind }) => (kind === 'failing' || kind === 'probation' ? [[gateId, kind]] : [])),
  )
}
