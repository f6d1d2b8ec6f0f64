import type { ReactNode } from 'react'
import { dayOf, isoDate } from '@/domain/days'
import { DASH, formatCount } from '@/domain/format'
import { links } from '@/domain/links'
import type { Report } from '@/domain/reports/report'
import { headlines, reportLede, reportPeriod, reportTitle } from '@/domain/reports/summary'
import { FortnightChart } from './fortnight-chart'
import { outlineOf, WEEK_TITLE } from './outline'
import { type Linker, ReportSection } from './report-section'
import type { Section } from './section'

interface Props {
  report: Report
  To: Linker
  Title: 'h1' | 'h2'
  /** Cuts each table short. */
  mostRows?: number
}

function abridged(section: Section, most: number): Section {
  const { table, footnote } = section
  if (!table || table.rows.length <= most) return section
  const note = `The ${most} busiest of ${formatCount(table.rows.length)}. A download has them all.`
  return { ...section, table: { ...table, rows: table.rows.slice(0, most) }, footnote: `${note} ${footnote ?? ''}` }
}

/** The report as a document. The Reports screen and the HTML file both show this, under `SHEET_STYLE`. */
export function ReportSheet({ report, To, Title, mostRows = Number.POSITIVE_INFINITY }: Props): ReactNode {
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
          {headlines(report).map(({ label, value, previous, runs }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd className="figure">
                <To href={links.runs(runs)}>{value}</To>
              </dd>
              <dd>{previous === DASH ? 'no data before' : `was ${previous}`}</dd>
            </div>
          ))}
        </dl>
        <FortnightChart days={report.days} />
      </section>
      {details.map((section) => (
        <ReportSection key={section.title} section={abridged(section, mostRows)} To={To} />
      ))}
      <footer>
        {glossary} Made on {isoDate(dayOf(Date.parse(report.generatedAt), report.zone))}.
      </footer>
    </article>
  )
}
