import { defaultRange } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { ListedFinding } from '@/domain/findings/finding'
import type { Flag } from '@/domain/flags/flag'
import { findingStep } from '@/domain/next-step/finding-step'
import { type FlagSteps, flagSteps } from '@/domain/next-step/flag-steps'
import { Whereabouts } from '@/domain/next-step/whereabouts'
import type { Store } from '@/server/store/database/database'
import { remember } from '@/server/store/database/remember'
import { listFlags } from '../flags/flags'
import { fleetOf } from './source'

export function whereaboutsIn(db: Store, { from, to }: Filter): Promise<Whereabouts> {
  return remember(db, ['whereabouts', from, to], async () => {
    const repos = await db.sql.selectFrom('Repo').select(['name', 'key']).execute()
    return new Whereabouts(await fleetOf(db, { from, to }), repos)
  })
}

const flagIdOf = ({ key }: ListedFinding): number => Number(/^flag:(\d+):/.exec(key)?.[1] ?? 0)

export async function withCommands(db: Store, filter: Filter, findings: ListedFinding[]): Promise<ListedFinding[]> {
  if (findings.length === 0) return findings
  const where = await whereaboutsIn(db, filter)
  const flags = findings.some(flagIdOf)
    ? await remember(db, ['open flags'], () => listFlags(db, { status: 'open' }))
    : []
  return findings.map((finding) => {
    const flag = flags.find(({ id }) => id === flagIdOf(finding))
    return { ...finding, command: flag ? flagSteps(flag, where).command : findingStep(finding, where) }
  })
}

export async function withFlagSteps(db: Store, flags: Flag[], now: number): Promise<(Flag & FlagSteps)[]> {
  if (flags.length === 0) return []
  const where = await whereaboutsIn(db, defaultRange(now, db.zone))
  return flags.map((flag) => ({ ...flag, ...flagSteps(flag, where) }))
}
