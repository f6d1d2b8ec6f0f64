import type { ReactNode } from 'react'
import { dayOf, isoDate } from '@/domain/days'
import { DASH } from '@/domain/format'
import { links } from '@/domain/links'
import type { Report } from '@/domain/reports/report'
import { headlines, reportLede, reportPeriod, reportTitle } from '@/domain/reports/summary'
import { FortnightChart } from './fortnight-chart'
import { outlineOf, WEEK_TITLE } from './outline'
import { type Linker, ReportSection } from './report-section'

/** The report as a document. The Reports screen and the HTML file both show this, under `SHEET_STYLE`. */
export function ReportSheet({ report, To, Title }: { report: Report; To: Linker; Title: 'h1' | 'h2' }): ReactNode {
  const { attention, details, glossary } = outlineOf(report)
  return (
    <article className="report">
      <header>
        <p className="brand">Gatewatch weekly report</p>
        <Title className="title">{reportTitle(report)}</Title>
        <p className="period">{reportPeriod(report)}</p>
        <p className="lede">{reportLede(report)}</p>
      </header>
      <ReportSection section={attention} To={To} />
      <section className="week">
        <header>
          <h2>{WEEK_TITLE}</h2>
        </header>
        <dl>
          {headlines(report).map(({ label, value, previous, change, verdict }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd className="figure">
                <To href={links.runs({ verdict })}>{value}</To>
              </dd>
              <dd>{previous === DASH ? 'no data before' : `was ${previous}`}</dd>
              {change && <dd>{change}</dd>}
            </div>
          ))}
        </dl>
        <FortnightChart days={report.days} />
      </section>
      {details.map((section) => (
        <ReportSection key={section.title} section={section} To={To} />
      ))}
      <footer>
        {glossary} Made on {isoDate(dayOf(Date.parse(report.generatedAt), report.zone))}.
      </footer>
    </article>
  )
}
