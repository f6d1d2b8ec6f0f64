import { reportMarkdown } from '@/components/reports/markdown'
import { ReportActions, WeekPicker } from '@/components/reports/report-controls'
import type { Linker } from '@/components/reports/report-section'
import { ReportSheet } from '@/components/reports/report-sheet'
import { ReportTabs } from '@/components/reports/report-tabs'
import { FilterBar } from '@/components/shell/filter-bar'
import { PageHeader } from '@/components/shell/page-header'
import { FilterLink } from '@/components/ui/filter-link'
import type { Day } from '@/domain/days'
import { carryFilter } from '@/domain/links'
import { parseWeek, type Week, weekOf } from '@/domain/reports/week'
import { buildReport } from '@/server/read/reports/build-report'
import { latestWeek } from '@/server/read/reports/latest-week'
import { allGates } from '@/server/store/gates'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import { Welcome } from '../_health/welcome'
import { screen } from '../screen'

const WEEKS_OFFERED = 26
const MOST_ROWS = 50

/** Recent weeks, and the chosen one with its neighbours however old it is. Newest first. */
function weeksAround(chosen: Week, today: Day): Week[] {
  const recent = Array.from({ length: WEEKS_OFFERED }, (_, i) => weekOf(today).from - 7 * i)
  const mondays = new Set([...recent, chosen.from, ...[chosen.from - 7, chosen.from + 7].filter((day) => day <= today)])
  return [...mondays].sort((a, b) => b - a).map(weekOf)
}

export default screen(async ({ db, query, filter, today, now }) => {
  const week = query.week ? parseWeek(query.week, today) : await latestWeek(db, today)
  const report = await rememberAwhile(db, ['report', week, filter], () => buildReport(db, week, filter, now))
  const days = new URLSearchParams({ from: report.from, to: report.to })
  const To: Linker = ({ href, children }) =>
    href ? <FilterLink href={carryFilter(href, days)}>{children}</FilterLink> : children
  return (
    <>
      <link rel="stylesheet" href="/reports/style.css" precedence="report" />
      <PageHeader title="Reports" subtitle="The week, ready to send." controls={<FilterBar range={false} />} />
      <ReportTabs current="/reports" />
      {(await allGates(db)).length === 0 ? (
        <Welcome />
      ) : (
        <>
          <div className="mx-auto flex w-full max-w-4xl flex-wrap justify-between gap-2">
            <WeekPicker chosen={week.name} weeks={weeksAround(week, today)} />
            <ReportActions week={week.name} markdown={reportMarkdown(report)} />
          </div>
          <ReportSheet report={report} To={To} Title="h2" mostRows={MOST_ROWS} />
        </>
      )}
    </>
  )
})
