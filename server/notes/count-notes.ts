import sql, { join, raw } from 'sql-template-tag'
import type { CountFilter, NoteKind } from '@/domain/filter'
import type { Verdict } from '@/hooks-client/protocol/vocabulary'
import type { Store } from '../database/database'
import { PERSONA, SERIES_JOINS } from '../queries/series-filter'
import { within } from '../queries/within'

interface Dimensions {
  gateId: number
  gate: string
  repo: string
  persona: string
  version: string
  verdict: Verdict
  /** The rule, the measure or the persona handed to. For a bypass it is empty where no reason was given. */
  name: string
  limit: number
  bin: number
}

const COLUMNS = {
  gateId: raw('g."id"'),
  gate: raw('g."name"'),
  repo: raw('p."name"'),
  persona: PERSONA,
  version: raw('s."version"'),
  verdict: raw('s."verdict"'),
  name: raw('c."name"'),
  limit: raw('c."limit"'),
  bin: raw('c."bin"'),
}

/** How many runs wrote one kind of note, for each combination of `by`. The commonest come first. */
export function countNotes<By extends keyof Dimensions>(
  db: Store,
  filter: CountFilter,
  kind: NoteKind,
  by: readonly [By, ...By[]],
): Promise<(Pick<Dimensions, By> & { runs: number })[]> {
  const positions = raw(by.map((_, i) => i + 1).join(', '))
  return db.rows(sql`
    SELECT ${join(by.map((name) => sql`${COLUMNS[name]} AS ${raw(`"${name}"`)}`))}, CAST(SUM(c."runs") AS BIGINT) AS "runs"
    FROM (
      SELECT "seriesId", "name", "limit", "bin", SUM("runs") AS "runs" FROM "NoteCount"
      WHERE "kind" = ${kind} AND ${within(db, filter)} GROUP BY 1, 2, 3, 4
    ) c JOIN "Series" s ON s."id" = c."seriesId" ${SERIES_JOINS}
    GROUP BY ${positions} ORDER BY "runs" DESC, ${positions}`)
}
