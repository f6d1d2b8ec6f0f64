import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { bypassFindings } from '@/domain/findings/rules/bypasses'
import { standingFinding } from '@/domain/findings/rules/false-positives'
import { flagFinding } from '@/domain/findings/rules/flagged'
import { loopFinding } from '@/domain/findings/rules/handoff-loop'
import { pileUpFinding } from '@/domain/findings/rules/pile-up'
import { deployedAt } from '@/domain/gates/deployments'
import type { Gate } from '@/domain/gates/gate'
import { histogramsOf } from '@/domain/notes/measures'
import type { Standing } from '@/domain/review/standing'
import { evidenceOf } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { onlyFires } from '@/server/store/review/fires'
import { readLimits } from '@/server/store/review/limits'
import { countRuns } from '@/server/store/runs/count-runs'
import { flagsWithin } from '../flags/flags'
import { listDeployments } from '../gates/deployments'
import { countNotes, measureCounts } from '../notes/count-notes'
import { handoffLoops } from '../notes/handoff-loops'
import { readLabels } from '../review/false-positives'
import { leftBehindFindings } from './left-behind-findings'
import type { FindingSource } from './source'

/** A finding closes once its gate is changed, so only the versions that are current at the range's end are judged. */
async function currentVersions(db: Store, filter: Filter, gateId: number): Promise<Set<string>> {
  const { end } = spanOf(filter, db.zone)
  const deployments = await listDeployments(db, { gateId, repo: filter.repo })
  return new Set(deployedAt(deployments, end).map(({ version }) => version))
}

async function fromLabelsAndNotes(db: Store, filter: Filter, gates: Gate[]): Promise<Finding[]> {
  const labels = await readLabels(db, filter, ['gateId', 'version'])
  const allBypasses = await countNotes(db, filter, 'bypass', ['gateId', 'version', 'repo', 'verdict', 'name'])
  const allMeasures = await measureCounts(db, filter)
  const wrong = labels.counts.filter(({ label }) => label === 'wrong')
  const concerned = new Set([...wrong, ...allBypasses, ...allMeasures].map(({ gateId }) => gateId))
  if (concerned.size === 0) return []
  const limits = await readLimits(db)
  const allFires = await countRuns(db, onlyFires({ ...filter, gateIds: [...concerned] }), ['gateId', 'version'])
  const findings: Finding[] = []
  for (const gate of gates.filter(({ id }) => concerned.has(id))) {
    const versions = await currentVersions(db, filter, gate.id)
    const isJudged = ({ gateId, version }: { gateId: number; version: string }): boolean =>
      gateId === gate.id && versions.has(version)
    const fires = sumBy(allFires.filter(isJudged), (count) => count.fires)
    findings.push(
      ...standingFinding(gate, falsePositivesOf(evidenceOf(labels, fires, isJudged)), fires, limits),
      ...bypassFindings(gate, allBypasses.filter(isJudged), fires),
      ...histogramsOf(allMeasures.filter(isJudged)).flatMap((histogram) => pileUpFinding(gate, histogram)),
    )
  }
  return findings
}

export const reviewFindings: FindingSource = async (db, filter, now) => {
  const gates = await allGates(db)
  const loops = groupBy(await handoffLoops(db, filter), (loop) => loop.gateId)
  return [
    ...(await fromLabelsAndNotes(db, filter, gates)),
    ...(await flagsWithin(db, filter, 'open')).map(flagFinding),
    ...(await leftBehindFindings(db, filter, now)),
    ...gates.flatMap((gate) => {
      const own = loops.get(gate.id)
      return own ? loopFinding(gate, own, db.zone) : []
    }),
  ]
}

/** By gate id. They are read from the findings, which judge only current versions, so that every screen agrees. */
export async function standings(db: Store, { from, to, repo, persona }: Filter): Promise<Map<number | null, Standing>> {
  const findings = await reviewFindings(db, { from, to, repo, persona }, Date.now())
  return new Map(
    findings.flatMap(({ gateId, kind }) => (kind === 'failing' || kind === 'probation' ? [[gateId, kind]] : [])),
  )
}
