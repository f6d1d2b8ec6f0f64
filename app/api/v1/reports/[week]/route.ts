import { RENDERERS } from '@/components/reports/render-report'
import { parseParams } from '@/domain/filter'
import { reportParamsSchema } from '@/domain/report/report'
import { parseWeek } from '@/domain/report/week'
import { attachment } from '@/server/http/attachment'
import { route } from '@/server/http/route'
import { buildReport } from '@/server/reports/build-report'

export const GET = route<{ week: string }>('owner', async ({ db, path, query, today, now }) => {
  const { format, ...scope } = parseParams(reportParamsSchema, query)
  const report = await buildReport(db, parseWeek(path.week, today), scope, now)
  const { type, render } = RENDERERS[format]
  const name = ['gatewatch', report.repo, report.persona, report.week].filter(Boolean).join('-')
  return new Response(await render(report), { headers: attachment(`${name}.${format}`, type, 'inline') })
})
