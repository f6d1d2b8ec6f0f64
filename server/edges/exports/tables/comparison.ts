import {
  comparisonParamsSchema,
  type ModelComparison,
  type PassRate,
  type SessionComparison,
} from '@/domain/compare/comparison'
import type { Spread } from '@/domain/compare/spread'
import { fields } from '@/domain/exports/columns'
import { parseFilter, parseParams } from '@/domain/filter'
import { loadComparison } from '@/server/read/compare/load-comparison'
import { wholeTable } from '../export-table'

type Row = Partial<Spread & PassRate> & {
  model: string | null
  measure: string
  check?: string
  side: string
  difference?: string
}

function rowsOf(
  comparison: SessionComparison,
  { model, passRate, checks, pooledChecks, inputTokens, durationMs }: ModelComparison,
): Row[] {
  const contrasts = [
    { measure: 'passRate', ...passRate },
    ...checks.map((rates) => ({ measure: 'checkPassRate', ...rates })),
    ...(pooledChecks ? [{ measure: 'pooledCheckPassRate', ...pooledChecks }] : []),
    { measure: 'inputTokens', ...inputTokens },
    { measure: 'durationMs', ...durationMs },
  ]
  return contrasts.flatMap(({ a, b, difference, ...about }) => [
    { model, ...about, n: 0, ...a, side: comparison.a },
    { model, ...about, n: 0, ...b, side: comparison.b, difference },
  ])
}

export const comparisonTable = wholeTable<Row>(
  {
    ...fields<Row>('model', 'measure', 'check', 'side', 'n', 'median', 'min', 'max', 'passed', 'rate'),
    rateLow: (row) => row.interval?.[0],
    rateHigh: (row) => row.interval?.[1],
    difference: (row) => row.difference,
  },
  async ({ db, query, today }) => {
    const comparison = await loadComparison(db, parseFilter(query, today), parseParams(comparisonParamsSchema, query))
    return comparison.models.flatMap((model) => rowsOf(comparison, model))
  },
)
