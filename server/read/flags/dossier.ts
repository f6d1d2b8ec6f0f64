import { uniq } from 'es-toolkit'
import { dayOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Flag } from '@/domain/flags/flag'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { deployedAt, versionNames } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { findGate, handlersOf } from '@/server/store/gates'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { listDeployments } from '../gates/deployments'
import { totalEvidence } from '../review/false-positives'
import { totalFigures } from '../runs/figures'
import { runsWithIds } from '../runs/run-detail'

export async function flagDossier(db: Store, flag: Flag): Promise<FlagDossier> {
  const { gateId, changes } = flag
  const deployments = await listDeployments(db, { gateId })
  const record = async (version: string): Promise<VersionRecord> => {
    const filter = { ...ALL_TIME, gateIds: [gateId], version: version || undefined }
    return {
      version,
      name: versionNames(deployments).get(version) ?? 'all versions',
      figures: await totalFigures(db, filter),
      falsePositives: falsePositivesOf(await totalEvidence(db, filter)),
    }
  }
  const paths = uniq(deployedAt(deployments).flatMap(({ script }) => script ?? [])).sort()
  const latest = changes.at(-1)
  return {
    flag,
    life: {
      from: dayOf(deployments[0]?.firstAt ?? flag.raisedAt, db.zone),
      to: dayOf(Math.max(flag.raisedAt, ...deployments.map(({ lastAt }) => lastAt)), db.zone),
    },
    event: (await findGate(db, gateId)).event,
    scripts: paths.length > 0 ? paths : (await handlersOf(db, gateId)).map(({ command }) => command),
    examples: await runsWithIds(db, flag.runIds),
    before: await record(flag.version || (changes[0]?.before ?? '')),
    after: latest ? await record(latest.after) : null,
  }
}
