import { z } from 'zod'
import { comparisonParamsSchema } from '@/domain/compare/comparison'
import { coverageViewSchema, EXPORT_TABLES, exportParamsSchema, exportRowsSchema } from '@/domain/exports/tables'
import { filterParamsSchema, pageParamsSchema, runFilterParamsSchema } from '@/domain/filter'
import { flagListParamsSchema } from '@/domain/flags/flag'
import { reportParamsSchema } from '@/domain/reports/report'
import { weekNameSchema } from '@/domain/reports/week'
import { sessionListViewSchema } from '@/domain/sessions/session'
import { searchParamsSchema } from '@/server/read/runs/search'
import type { Operations } from './operation'
import { findingSchema, gateSchema, listedRunSchema } from './replies'

export const READING: Operations = {
  'GET /api/v1/gates': {
    summary: 'Every gate, with its figures',
    access: 'reader',
    query: [filterParamsSchema],
    reply: z.looseObject({ gates: z.array(gateSchema) }),
  },
  'GET /api/v1/gates/{id}': { summary: 'One gate', reply: 'The gate, with its `handlers`.' },
  'GET /api/v1/gates/{id}/cost': {
    summary: 'What a gate adds, and what followed its blocks',
    query: [filterParamsSchema],
    reply: '`timeAdded`, `afterBlocks` and `injectedChars`. What is unknown is null.',
  },
  'GET /api/v1/runs': {
    summary: 'A page of runs, newest first',
    access: 'reader',
    query: [runFilterParamsSchema, pageParamsSchema, searchParamsSchema],
    reply: z.looseObject({
      runs: z.array(listedRunSchema),
      next: z.string().nullable().meta({ description: 'The next page’s `cursor`.' }),
      partlySearchedUntil: z.iso.datetime().optional().meta({
        description: 'Up to this time, `q` was looked for only in the start of some runs. Ask again with `deep=true`.',
      }),
    }),
  },
  'GET /api/v1/runs/{id}': {
    summary: 'One run, with its stored input and output',
    access: 'reader',
    path: z.string(),
    reply: listedRunSchema.extend({
      input: z.looseObject({}).nullable(),
      exitCode: z.int().nullable(),
      stdout: z.string(),
      stderr: z.string(),
    }),
  },
  'GET /api/v1/findings': {
    summary: 'Findings, worst first',
    access: 'reader',
    query: [filterParamsSchema],
    reply: z.looseObject({ findings: z.array(findingSchema), dismissed: z.array(findingSchema) }),
  },
  'GET /api/v1/modes': {
    summary: 'Each pause and trial in each repo, oldest first',
    access: 'reader',
    query: [filterParamsSchema],
    reply: 'The `periods`, each with its `gate`, `repo`, `mode`, `since`, `until`, `by` and `ending`.',
  },
  'GET /api/v1/names': {
    summary: 'The names that filters take',
    access: 'reader',
    reply: 'Lists under `gate`, `repo`, `persona` and `agent`.',
  },
  'GET /api/v1/losses': {
    summary: 'Runs that could not be recorded',
    query: [filterParamsSchema],
    reply: 'A list of `losses`.',
  },
  'GET /api/v1/tests': {
    summary: 'How each gate is tested',
    query: [filterParamsSchema],
    reply: '`gates`, each with its `status` and `test`.',
  },
  'GET /api/v1/reports/{week}': {
    summary: 'The report of one week',
    path: weekNameSchema,
    query: [reportParamsSchema],
    reply: z.looseObject({
      week: z.string(),
      from: z.iso.date(),
      to: z.iso.date(),
      gates: z.array(gateSchema),
      findings: z.array(findingSchema),
    }),
    types: ['application/json', 'text/html', 'text/markdown', 'text/csv'],
  },
  'GET /api/v1/exports/{table}': {
    summary: 'All of a table’s rows, streamed. Each table takes the parameters of the screen that shows it.',
    path: z.enum(EXPORT_TABLES),
    query: [
      exportParamsSchema,
      exportRowsSchema,
      runFilterParamsSchema,
      coverageViewSchema,
      sessionListViewSchema.pick({ show: true }),
      flagListParamsSchema,
      z.object(comparisonParamsSchema.shape).pick({ a: true, b: true, among: true }),
    ],
    reply: 'In JSON, a list of flat rows under the table’s name.',
    types: ['text/csv', 'application/json'],
  },
  'GET /api/v1/comparison': {
    summary: 'Sessions with and without a gate, or with two versions of it',
    query: [comparisonParamsSchema],
    reply: '`models`, each with its `passRate`, `inputTokens` and `durationMs` on sides `a` and `b`.',
  },
  'GET /api/v1/shortcuts': {
    summary: 'What the command palette offers for a search',
    query: [runFilterParamsSchema.pick({ q: true })],
    reply: 'A list of `shortcuts`.',
  },
}
