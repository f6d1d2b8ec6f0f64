import { uniq } from 'es-toolkit'
import { dayOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Flag } from '@/domain/flags/flag'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { currentSpells, versionNames } from '@/domain/gates/versions'
import type { Store } from '@/server/store/database/database'
import { findGate, handlersOf } from '@/server/store/gates'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { totalEvidence } from '../review/false-positives'
import { totalFigures } from '../runs/figures'
import { runsWithIds } from '../runs/run-detail'
import { versionSpells } from '../runs/versions'

export async function flagDossier(db: Store, flag: Flag): Promise<FlagDossier> {
  const { gateId, changes } = flag
  const spells = await versionSpells(db, { gateId })
  const record = async (version: string): Promise<VersionRecord> => {
    const filter = { ...ALL_TIME, gateIds: [gateId], version: version || undefined }
    return {
      version,
      name: versionNames(spells).get(version) ?? 'all versions',
      figures: await totalFigures(db, filter),
      falsePositives: falsePositivesOf(await totalEvidence(db, filter)),
    }
  }
  const paths = uniq(currentSpells(spells).flatMap(({ script }) => script ?? [])).sort()
  const latest = changes.at(-1)
  return {
    flag,
    life: {
      from: dayOf(spells[0]?.firstAt ?? flag.raisedAt, db.zone),
      to: dayOf(Math.max(flag.raisedAt, ...spells.map(({ lastAt }) => lastAt)), db.zone),
    },
    event: (await findGate(db, gateId)).event,
    scripts: paths.length > 0 ? paths : (await handlersOf(db, gateId)).map(({ command }) => command),
    examples: await runsWithIds(db, flag.runIds),
    before: await record(flag.version || (changes[0]?.before ?? '')),
    after: latest ? await record(latest.after) : null,
  }
}
