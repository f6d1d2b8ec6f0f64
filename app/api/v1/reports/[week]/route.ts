import { RENDERERS } from '@/components/reports/render-report'
import { parseParams } from '@/domain/filter'
import { reportParamsSchema } from '@/domain/reports/report'
import { LATEST_WEEK, parseWeek } from '@/domain/reports/week'
import { attachment } from '@/server/edges/exports/stream-export'
import { route } from '@/server/edges/http/route'
import { buildReport } from '@/server/read/reports/build-report'
import { latestWeek } from '@/server/read/reports/latest-week'

export const GET = route<{ week: string }>('owner', async ({ db, path, query, today, now }) => {
  const { format, ...scope } = parseParams(reportParamsSchema, query)
  const week = path.week === LATEST_WEEK ? await latestWeek(db, today) : parseWeek(path.week, today)
  const report = await buildReport(db, week, scope, now)
  const { type, render } = RENDERERS[format]
  const name = ['gatewatch', report.repo, report.persona, report.agent, report.week].filter(Boolean).join('-')
  return new Response(await render(report), { headers: attachment(`${name}.${format}`, type, 'inline') })
})
