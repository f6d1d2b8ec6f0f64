import { CSV_TYPE } from '@/domain/exports/csv'
import { reportCsv } from '@/domain/reports/csv'
import type { Report, ReportFormat } from '@/domain/reports/report'
import { reportTitle } from '@/domain/reports/summary'
import { FILE_STYLE } from './file-style'
import { reportMarkdown } from './markdown'
import { ReportSheet } from './report-sheet'

/** One file that fetches nothing and runs nothing. Its reader may have no dashboard, so it has no links. */
async function reportHtml(report: Report): Promise<string> {
  // Next refuses a static import of this.
  const { renderToStaticMarkup } = await import('react-dom/server')
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta httpEquiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{`Gatewatch: ${reportTitle(report)}`}</title>
        <style>{FILE_STYLE}</style>
      </head>
      <body>
        <main>
          <ReportSheet report={report} Title="h1" To={({ children }) => children} />
        </main>
      </body>
    </html>
  )
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`
}

export const RENDERERS: Record<ReportFormat, { type: string; render(report: Report): string | Promise<string> }> = {
  html: { type: 'text/html; charset=utf-8', render: reportHtml },
  md: { type: 'text/markdown; charset=utf-8', render: reportMarkdown },
  csv: { type: CSV_TYPE, render: reportCsv },
  json: { type: 'application/json', render: (report) => `${JSON.stringify(report, null, 2)}\n` },
}
