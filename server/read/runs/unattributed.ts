import { partition, sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { FIRE_VERDICTS, UNATTRIBUTED } from '@/core/vocabulary'
import { SOME_MOD_COMMAND } from '@/core/wire/transcript'
import type { Tally } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { allowingFor, type Unattributed, withoutRate } from '@/domain/unattributed'
import type { Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { countRuns, type Dimensions } from '@/server/store/runs/count-runs'

type PossibleFires = Pick<Dimensions, 'gateId' | 'repo' | 'persona' | 'agent' | 'tool' | 'day'> & { fires: number }

/**
 * The unattributed fires, once for each gate that may have made them: one on the same event that is known from
 * transcripts in the same repo, and for the same tool.
 */
async function possibleFires(db: Store, filter: CountFilter): Promise<PossibleFires[]> {
  const [unnamed, gates] = partition(await allGates(db), ({ name }) => name === UNATTRIBUTED)
  const standIns = new Map<number, number>()
  for (const gate of gates) {
    const standIn = unnamed.find(({ event }) => event === gate.event)
    if (standIn && (filter.gateIds?.includes(gate.id) ?? true)) standIns.set(gate.id, standIn.id)
  }
  if (standIns.size === 0) return []
  const ofMods = db.sql.selectFrom('Handler').select('id').where('command', '=', SOME_MOD_COMMAND)
  const counts = await countRuns(
    db,
    { ...filter, gateIds: undefined, gate: UNATTRIBUTED, verdicts: FIRE_VERDICTS },
    ['gateId', 'repo', 'persona', 'agent', 'tool', 'day'],
    { among: eb('s.handlerId', 'not in', ofMods) },
  )
  const fires = groupBy(counts, ({ gateId, repo, tool }) => JSON.stringify([gateId, repo, tool]))
  if (fires.size === 0) return []
  const unwrapped = await countRuns(
    db,
    { ...filter, gateIds: [...standIns.keys()], sources: ['estimated', 'transcript', 'partial'] },
    ['gateId', 'repo', 'tool'],
  )
  return unwrapped.flatMap(({ gateId, repo, tool }) =>
    (fires.get(JSON.stringify([standIns.get(gateId), repo, tool])) ?? []).map((count) => ({ ...count, gateId })),
  )
}

/** Gives each gate, or each part of one gate’s runs, the possible fires that `isIn` it. The stand-in gets no rate. */
export async function allowingForUnattributed<Group extends Tally & { name?: string }>(
  db: Store,
  filter: CountFilter,
  groups: Group[],
  isIn: (group: Group, fires: PossibleFires) => boolean,
): Promise<(Group & Unattributed)[]> {
  const possible = await possibleFires(db, filter)
  const standIns = (await allGates(db)).filter(({ name }) => name === UNATTRIBUTED)
  const isAboutStandIn =
    filter.gate === UNATTRIBUTED || filter.gateIds?.every((id) => standIns.some((each) => each.id === id))
  return groups.map((group) =>
    allowingFor(
      isAboutStandIn || group.name === UNATTRIBUTED ? withoutRate(group) : group,
      sumBy(possible, (count) => (isIn(group, count) ? count.fires : 0)),
    ),
  )
}
