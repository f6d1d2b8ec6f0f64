import { sumBy, uniq } from 'es-toolkit'
import { dayOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Figures } from '@/domain/figures'
import { changesSince, changeToJudge, type Flag } from '@/domain/flags/flag'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { changesOf, deployedAt, nameOf, versionNames } from '@/domain/gates/deployments'
import { evidenceOf } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { findGate, handlersOf } from '@/server/store/gates'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { listDeployments } from '../gates/deployments'
import { effectOf } from '../gates/effects'
import { readLabels } from '../review/false-positives'
import { totalFigures } from '../runs/figures'
import { runsWithIds } from '../runs/run-detail'

export async function flagDossier(db: Store, flag: Flag): Promise<FlagDossier> {
  const { gateId } = flag
  const deployments = await listDeployments(db, { gateId })
  const change = changeToJudge(changesSince(changesOf(deployments), flag))
  const effect = change && (await effectOf(db, change, deployments))
  const record = async (version: string, figures?: Figures): Promise<VersionRecord> => {
    const filter = { ...ALL_TIME, gateIds: [gateId], version }
    const isCompared = ({ repo }: { repo: string }): boolean => change?.repos.includes(repo) ?? true
    const counts = await countRuns(db, filter, ['repo'])
    const fires = sumBy(counts.filter(isCompared), (count) => count.fires)
    return {
      version,
      name: nameOf(version, versionNames(deployments)),
      figures: figures ?? (await totalFigures(db, filter)),
      fires,
      firedElsewhere: counts.some((count) => count.fires > 0 && !isCompared(count)),
      falsePositives: falsePositivesOf(evidenceOf(await readLabels(db, filter, ['repo']), fires, isCompared)),
    }
  }
  const paths = uniq(deployedAt(deployments).flatMap(({ script }) => script ?? [])).sort()
  return {
    flag,
    life: {
      from: dayOf(deployments[0]?.firstAt ?? flag.raisedAt, db.zone),
      to: dayOf(Math.max(flag.raisedAt, ...deployments.map(({ lastAt }) => lastAt)), db.zone),
    },
    event: (await findGate(db, gateId)).event,
    scripts: paths.length > 0 ? paths : (await handlersOf(db, gateId)).map(({ command }) => command),
    examples: await runsWithIds(db, flag.runIds),
    before: await record(change?.before ?? flag.version, effect?.before),
    after: change ? await record(change.after, effect?.after) : null,
    comparison: change && effect ? { change, effect } : null,
  }
}
