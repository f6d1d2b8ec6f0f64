import { sumBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { FIRE_VERDICTS } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import { type Spell, spellsOf } from '@/domain/modes/period'
import type { CountedSpell } from '@/domain/modes/withheld'
import type { Store } from '@/server/store/database/database'
import { COUNT, type Condition, col, during, eb, listOf, subquery } from '@/server/store/database/expressions'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { NEWEST_FIRST } from '@/server/store/runs/run-filter'
import { listedRuns, parseCursor, type RunCursor, type RunPage, runPageOf, runsPast } from '../runs/runs'
import { listPeriods } from './periods'

const NEVER = Number.MAX_SAFE_INTEGER

/** Whether a run `r`, with its series `s`, falls in one of a spell's periods. */
function isWithin(db: Store, { periods }: Spell): Condition {
  const alike = groupBy(periods, ({ handlerId, since }) => `${handlerId} ${since}`)
  return eb.or(
    [...alike.values()].map((own) => {
      const repos = listOf(db, uniq(own.map(({ repo }) => repo)))
      return eb.and([
        eb('s.handlerId', '=', own[0].handlerId),
        eb('s.repoId', 'in', subquery('Repo').select('id').where('name', 'in', repos)),
        during(col('r.startedAt'), { start: own[0].since, end: own[0].until ?? NEVER }),
      ])
    }),
  )
}

/** The runs `r` that had no effect because of a spell, with their series `s`. */
export function runsDuring(db: Store, spell: Spell, past?: RunCursor) {
  const from = dayOf(spell.since, db.zone)
  return runsPast(db, { ...ALL_TIME, from, gateIds: [spell.gateId], enforced: false }, past)
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .where(isWithin(db, spell))
}

export async function countSpell(db: Store, spell: Spell, before = NEVER): Promise<CountedSpell> {
  const counts = await runsDuring(db, spell)
    .select(['s.verdict', COUNT.as('runs')])
    .where('r.startedAt', '<', before)
    .groupBy('s.verdict')
    .execute()
  const verdicts = Object.fromEntries(counts.map(({ verdict, runs }) => [verdict, runs]))
  return { ...spell, runs: sumBy(counts, ({ runs }) => runs), verdicts }
}

/** A page of what would have fired, newest first. */
export async function firesDuring(db: Store, spell: Spell, limit: number, cursor?: string): Promise<RunPage> {
  const seqs = runsDuring(db, spell, parseCursor(cursor))
    .select('r.seq')
    .where('s.verdict', 'in', FIRE_VERDICTS)
    .orderBy(NEWEST_FIRST)
    .limit(limit + 1)
  return runPageOf(await listedRuns(db, seqs), limit)
}

/** The pauses and trials that touch a range, the latest first. */
export async function listSpells(db: Store, filter: CountFilter): Promise<Spell[]> {
  return spellsOf(await listPeriods(db, filter)).reverse()
}

/** The spell that a period is part of, or only its part in `repo` if it has one. */
export async function findSpell(db: Store, id: number, repo?: string): Promise<CountedSpell | undefined> {
  const period = await db.prisma.modePeriod.findUnique({ where: { id } })
  const handler = period && (await db.prisma.handler.findUnique({ where: { id: period.handlerId } }))
  const spells = handler ? await listSpells(db, { ...ALL_TIME, gateIds: [handler.gateId] }) : []
  const spell = spells.find(({ periods }) => periods.some((each) => each.id === id))
  return spell && countSpell(db, spellsOf(spell.periods.filter((each) => each.repo === repo))[0] ?? spell)
}
