import { DEFAULT_AGENT, type Fault, type Verdict } from '@/core/vocabulary'
import type { Source } from '@/domain/filter'
import type { Flaw } from '@/domain/flaw'
import type { Store } from '../database/database'
import { lookUp } from '../database/expressions'
import { insertRows } from '../database/insert'

/** Everything that runs are counted by. Text that is absent is empty. */
export interface Facets {
  handlerId: number
  repoId: number
  agent: string
  /** As declared. */
  persona: string
  version: string
  tool: string
  verdict: Verdict
  fault: Fault | ''
  flaw: Flaw | ''
  source: Source
  /** False where the gate was paused or on trial. */
  enforced?: boolean
}

export type Grain = 'full' | 'gate' | 'place'

/** The ids of the series that count a run: its own, then the totals. */
export type SeriesIds = [full: number, gate: number, place: number]

type Series = Facets & { grain: Grain }

function seriesOf({
  handlerId,
  repoId,
  agent,
  persona,
  version,
  tool,
  verdict,
  fault,
  flaw,
  source,
  enforced = true,
}: Facets): Series[] {
  const outcome = { agent, verdict, fault, flaw, source, enforced }
  return [
    { grain: 'full', handlerId, repoId, persona, version, tool, ...outcome },
    { grain: 'gate', handlerId, repoId: 0, persona: '', version: '', tool: '', ...outcome },
    { grain: 'place', handlerId: 0, repoId, persona, version: '', tool: '', ...outcome },
  ]
}

/** The keys of the default agent's enforced runs are those that were stored before runs had an agent or a mode. */
function keyOf(facets: Facets): string {
  const { handlerId, repoId, agent, persona, version, tool, verdict, fault, flaw, source, enforced = true } = facets
  return `${enforced ? '' : '!'}${agent === DEFAULT_AGENT ? '' : `${agent} `}${handlerId} ${repoId} ${verdict} ${fault} ${flaw} ${source} ${tool.length} ${version.length} ${tool}${version}${persona}`
}

/** Finds or creates the series for each of `facets`. */
export async function resolveSeries(tx: Store, facets: readonly Facets[]): Promise<SeriesIds[]> {
  const keys = facets.map(keyOf)
  const distinct = new Map(facets.map((each, i) => [keys[i], each]))
  const wanted = new Map<string, Series>()
  const grainKeys = new Map<string | undefined, string[]>()
  for (const [key, each] of distinct) {
    const series = seriesOf(each).map((one) => [keyOf(one), one] as const)
    for (const [seriesKey, one] of series) wanted.set(seriesKey, one)
    grainKeys.set(
      key,
      series.map(([seriesKey]) => seriesKey),
    )
  }
  const found = await lookUp(tx, 'Series', 'key', wanted.keys(), 'id')
  for (const { key } of found) wanted.delete(key)
  const rows = [...wanted].map(([key, series]) => ({ key, ...series }))
  const created = await insertRows(tx, 'Series', rows, (insert) => insert.returning(['id', 'key']))
  const ids = new Map([...found, ...created].map(({ id, key }) => [key, id]))
  return keys.map((key) => grainKeys.get(key)?.map((seriesKey) => ids.get(seriesKey)) as SeriesIds)
}
