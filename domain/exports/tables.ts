import { z } from 'zod'

/** Every table that can be downloaded from /api/v1/exports. */
export const EXPORT_TABLES = [
  'runs',
  'gates',
  'repos',
  'personas',
  'agents',
  'tools',
  'reasons',
  'findings',
  'sessions',
  'session-gates',
  'labels',
  'false-positives',
  'asks',
  'tests',
  'flags',
  'bypasses',
  'coverage',
  'comparison',
] as const
export type ExportName = (typeof EXPORT_TABLES)[number]

export const EXPORT_FORMATS = ['csv', 'json'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const exportParamsSchema = z.object({
  format: z.enum(EXPORT_FORMATS).default('csv'),
})

export const coverageViewSchema = z.object({
  view: z
    .enum(['repos', 'personas', 'agents', 'unguarded', 'shell-writes'])
    .default('repos')
    .meta({ description: 'For `coverage`.' }),
})
export type CoverageView = z.infer<typeof coverageViewSchema>['view']

/** What a screen sets aside is left out, and these ask for it. */
export const exportRowsSchema = z.object({
  dismissed: z
    .stringbool()
    .default(false)
    .meta({ description: 'For `findings`: the dismissed, in place of the open.' }),
  fired: z.stringbool().default(false).meta({ description: 'For `gates`: only those with fires to review.' }),
  closed: z.stringbool().default(false).meta({ description: 'For `flags`: only the fixed and the dismissed.' }),
})
