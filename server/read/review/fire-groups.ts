import { type Expression, sql } from 'kysely'
import type { RunFilter } from '@/domain/filter'
import { type FireGroup, GROUP_KINDS } from '@/domain/review/label'
import type { Store } from '@/server/store/database/database'
import { COUNT, countWhere, eb, subquery, total } from '@/server/store/database/expressions'
import { onlyFires } from '@/server/store/review/fires'
import { runsOf } from '@/server/store/runs/run-filter'

function subjectOf(seq: Expression<number>) {
  return subquery('Run').select('subject').where('seq', '=', seq).$asScalar()
}

/** The largest groups of fires that share a tool, a shape or a reason, from one pass over the fires. */
export function fireGroups(db: Store, filter: RunFilter, limit: number): Promise<FireGroup[]> {
  const cells = runsOf(db, onlyFires(filter))
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .leftJoin('Fire as f', 'f.runSeq', 'r.seq')
    .select(['s.tool', 'r.shape', 'r.reason', COUNT.as('fires'), eb.fn.max('r.seq').as('seq')])
    .select([countWhere(eb('f.label', '<>', '')).as('labelled'), countWhere(eb('f.label', '=', 'wrong')).as('wrong')])
    .groupBy(['s.tool', 'r.shape', 'r.reason'])
  return db.sql
    .with('cells', () => cells)
    .selectFrom(({ selectFrom }) =>
      GROUP_KINDS.map((by) =>
        selectFrom('cells')
          .select(({ ref, fn }) => [
            sql.lit(by).as('by'),
            ref(by).$notNull().as('key'),
            fn.max('seq').as('seq'),
            total(ref('fires')).as('fires'),
            total(ref('labelled')).as('labelled'),
            total(ref('wrong')).as('wrong'),
          ])
          .where(by, '<>', '')
          .groupBy(by)
          .orderBy('fires', 'desc')
          .orderBy('key')
          .limit(limit),
      )
        .map((largest) => subquery(largest.as('top')).selectAll())
        .reduce((all, next) => all.unionAll(next))
        .as('tops'),
    )
    .select(['by', 'key', 'fires', 'labelled', 'wrong'])
    .select(({ ref }) => subjectOf(ref('tops.seq')).as('example'))
    .orderBy('fires', 'desc')
    .orderBy('key')
    .execute()
}
