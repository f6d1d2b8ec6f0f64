import { groupBy } from '@/core/group-by'
import type { CountFilter } from '@/domain/filter'
import { type Deployment, deploymentsOf, type GateStint } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { allOf, eb, listOf } from '@/server/store/database/expressions'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'

type Scope = Pick<CountFilter, 'gateIds' | 'repo'>
type Wired = { since: number; until: number | null; version: string }

function wiredOf(wirings: readonly Wired[]): GateStint['wired'] {
  const open = wirings.filter(({ until }) => until === null)
  return {
    since: Math.min(...wirings.map(({ since }) => since)),
    until: open.length > 0 ? null : Math.max(...wirings.map(({ until }) => until ?? 0)),
    versions: open.map(({ version }) => version),
  }
}

/** Gate by gate, oldest first. They are shared: do not change them. */
export function listDeployments(
  db: Store,
  { gateId, gateIds = gateId === undefined ? undefined : [gateId], repo }: Scope & { gateId?: number } = {},
): Promise<Deployment[]> {
  return rememberByGate(db, ['deployments', repo], gateIds, (gateIds) => readDeployments(db, { gateIds, repo }))
}

async function readDeployments(db: Store, { gateIds, repo }: Scope): Promise<Deployment[]> {
  const where = allOf([
    gateIds && eb('h.gateId', 'in', listOf(db, gateIds)),
    repo !== undefined && eb('p.name', '=', repo),
  ])
  const stints = await db.sql
    .selectFrom('Stint as t')
    .innerJoin('Version as v', (join) =>
      join
        .onRef('v.handlerId', '=', 't.handlerId')
        .onRef('v.repoId', '=', 't.repoId')
        .onRef('v.hash', '=', 't.version'),
    )
    .innerJoin('Handler as h', 'h.id', 't.handlerId')
    .innerJoin('Repo as p', 'p.id', 't.repoId')
    .select(['h.gateId', 't.handlerId', 'h.name as handlerName', 'h.event', 'p.name as repo'])
    .select(['t.version', 't.firstAt', 't.lastAt', 't.firstIn', 't.lastIn'])
    .select(['v.script', 'v.condition', 'v.timeout', 'v.async'])
    .where(where)
    .execute()
  const wirings = await db.sql
    .selectFrom('Wiring')
    .innerJoin('Handler as h', 'h.id', 'Wiring.handlerId')
    .innerJoin('Repo as p', 'p.id', 'Wiring.repoId')
    .select(['Wiring.handlerId', 'p.name as repo', 'since', 'until', 'version'])
    .where(where)
    .execute()
  const placeOf = (row: { handlerId: number; repo: string }): string => `${row.handlerId} ${row.repo}`
  const wired = new Map([...groupBy(wirings, placeOf)].map(([place, own]) => [place, wiredOf(own)]))
  return deploymentsOf(stints.map((stint) => Object.assign(stint, { wired: wired.get(placeOf(stint)) ?? null })))
}
