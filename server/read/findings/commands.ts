import { defaultRange } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { ListedFinding } from '@/domain/findings/finding'
import type { Flag } from '@/domain/flags/flag'
import { isOpen } from '@/domain/modes/period'
import { findingStep } from '@/domain/remedies/finding-step'
import { type FlagSteps, flagSteps } from '@/domain/remedies/flag-steps'
import { Whereabouts } from '@/domain/remedies/whereabouts'
import type { Store } from '@/server/store/database/database'
import { rememberSetup } from '@/server/store/runs/remember-by-gate'
import { listFlags } from '../flags/flags'
import { readFleet } from '../inventory/read-fleet'
import { listSpells } from '../modes/spells'

export function whereaboutsIn(db: Store, { from, to }: Filter): Promise<Whereabouts> {
  return rememberSetup(db, ['whereabouts', from, to], async () => {
    const repos = await db.sql.selectFrom('Repo').select(['name', 'key']).execute()
    return new Whereabouts(await readFleet(db, { from, to }), repos)
  })
}

const flagIdOf = ({ key }: ListedFinding): number => Number(/^flag:(\d+):/.exec(key)?.[1] ?? 0)

export async function withCommands(db: Store, filter: Filter, findings: ListedFinding[]): Promise<ListedFinding[]> {
  if (findings.length === 0) return findings
  const where = await whereaboutsIn(db, filter)
  const flags = findings.some(flagIdOf) ? await listFlags(db, { status: 'open' }) : []
  return findings.map((finding) => {
    const flag = flags.find(({ id }) => id === flagIdOf(finding))
    return { ...finding, command: flag ? flagSteps(flag, where).command : findingStep(finding, where) }
  })
}

export async function withFlagSteps(db: Store, flags: Flag[], now: number): Promise<(Flag & FlagSteps)[]> {
  if (flags.length === 0) return []
  const range = defaultRange(now, db.zone)
  const where = await whereaboutsIn(db, range)
  const pauses = (await listSpells(db, range)).filter((spell) => spell.mode === 'paused' && isOpen(spell, now))
  return flags.map((flag) => {
    const paused = pauses.filter(({ gateId }) => gateId === flag.gateId).flatMap(({ repos }) => repos)
    return { ...flag, ...flagSteps(flag, where, paused) }
  })
}
