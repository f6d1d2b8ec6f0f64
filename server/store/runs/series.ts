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

type Series = Facets & { grain: Grain; key: string }

function seriesOf(facets: Facets): Series[] {
  const { agent, verdict, fault, flaw, source, enforced = true } = facets
  const at = (grain: Grain, handlerId: number, repoId: number, persona: string, version = '', tool = ''): Series => {
    const series = {
      key: '',
      grain,
      handlerId,
      repoId,
      persona,
      version,
      tool,
      agent,
      verdict,
      fault,
      flaw,
      source,
      enforced,
    }
    series.key = keyOf(series)
    return series
  }
  const { handlerId, repoId, persona, version, tool } = facets
  return [
    at('full', handlerId, repoId, persona, version, tool),
    at('gate', handlerId, 0, ''),
    at('place', 0, repoId, persona),
  ]
}

/** The keys of the default agent's enforced runs are those that were stored before runs had an agent or a mode. */
function keyOf(facets: Facets): string {
  const { handlerId, repoId, agent, persona, version, tool, verdict, fault, flaw, source, enforced = true } = facets
  return `${enforced ? '' : '!'}${agent === DEFAULT_AGENT ? '' : `${agent} `}${handlerId} ${repoId} ${verdict} ${fault} ${flaw} ${source} ${tool.length} ${version.length} ${tool}${version}${persona}`
}

/** The same runs, each with its series. */
export async function withSeries<Run extends Facets>(tx: Store, runs: readonly Run[]) {
  const series = await resolveSeries(tx, runs)
  return runs.map((run, i) => ({ series: series[i] as SeriesIds, ...run }))
}

/** Finds or creates the series for each of `facets`. */
export async function resolveSeries(tx: Store, facets: readonly Facets[]): Promise<SeriesIds[]> {
  const keys = facets.map(keyOf)
  const distinct = new Map<string, Series[]>()
  for (const [i, key] of keys.entries()) if (!distinct.has(key)) distinct.set(key, seriesOf(facets[i] as Facets))
  const wanted = new Map([...distinct.values()].flat().map((series) => [series.key, series]))
  const found = await lookUp(tx, 'Series', 'key', wanted.keys(), 'id')
  for (const { key } of found) wanted.delete(key)
  const created = await insertRows(tx, 'Series', [...wanted.values()], (insert) => insert.returning(['id', 'key']))
  const ids = new Map([...found, ...created].map(({ id, key }) => [key, id]))
  const resolved = new Map([...distinct].map(([key, series]) => [key, series.map((each) => ids.get(each.key))]))
  return keys.map((key) => resolved.get(key) as SeriesIds)
}
