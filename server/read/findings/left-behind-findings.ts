import { leftBehindFinding } from '@/domain/findings/rules/left-behind'
import { allGates } from '@/server/store/gates'
import { repoTest } from '../inventory/workplaces'
import { listLeftBehind } from './left-behind'
import type { FindingSource } from './source'

export const leftBehindFindings: FindingSource = async (db, filter) => {
  const found = await listLeftBehind(db, filter)
  if (found.length === 0) return []
  const isInView = await repoTest(db, filter)
  return (await allGates(db)).flatMap((gate) =>
    found
      .filter(({ gateId }) => gateId === gate.id)
      .flatMap((each) => leftBehindFinding(gate, { ...each, repos: each.repos.filter(isInView) })),
  )
}
