import { sumBy, uniqBy } from 'es-toolkit'
import type { Label } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Figures } from '@/domain/figures'
import { changesSince, changeToJudge, type Flag } from '@/domain/flags/flag'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { changesOf, nameOf, versionNames } from '@/domain/gates/deployments'
import { evidenceOf } from '@/domain/review/strata'
import type { RunDetail } from '@/domain/run'
import type { Store } from '@/server/store/database/database'
import { allGates, findGate } from '@/server/store/gates'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { listDeployments } from '../gates/deployments'
import { effectOf } from '../gates/effects'
import { readLabels } from '../review/false-positives'
import { totalFigures } from '../runs/figures'
import { runsWithIds } from '../runs/run-detail'
import { listRuns } from '../runs/runs'
import { gateCopies } from './copies'

const LABELLED_READ = 100
const LABELLED_SHOWN = 5

async function labelledFires(db: Store, gateId: number, label: Label): Promise<RunDetail[]> {
  const { runs } = await listRuns(
    db,
    { ...ALL_TIME, gateIds: [gateId], label, enforced: 'any' },
    { limit: LABELLED_READ },
  )
  const distinct = uniqBy(runs, ({ subject }) => subject).slice(0, LABELLED_SHOWN)
  return runsWithIds(
    db,
    distinct.map(({ id }) => id),
  )
}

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
  const { event, role } = await findGate(db, gateId)
  return {
    flag,
    life: {
      from: dayOf(deployments[0]?.firstAt ?? flag.raisedAt, db.zone),
      to: dayOf(Math.max(flag.raisedAt, ...deployments.map(({ lastAt }) => lastAt)), db.zone),
    },
    event,
    role,
    sharesName: (await allGates(db)).some(({ id, name }) => name === flag.gate && id !== gateId),
    copies: await gateCopies(db, flag, deployments),
    labelled: { right: await labelledFires(db, gateId, 'right'), wrong: await labelledFires(db, gateId, 'wrong') },
    examples: await runsWithIds(db, flag.runIds),
    before: await record(change?.before ?? flag.version, effect?.before),
    after: change ? await record(change.after, effect?.after) : null,
    comparison: change && effect ? { change, effect } : null,
  }
}
