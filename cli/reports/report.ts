import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { UserError } from '@/core/user-error'
import type { OutcomeReply, SentOutcome } from '@/domain/compare/outcome'
import { href } from '@/domain/links'
import { REPORT_FORMATS, type ReportFormat, type ReportScope } from '@/domain/reports/report'
import { checkWeekName, LATEST_WEEK } from '@/domain/reports/week'
import { callApi, requestApi, requireDestination } from '@/hooks-client/api/api'
import { printable, say } from '../terminal'

interface Options extends ReportScope {
  week?: string
  format?: ReportFormat
  out?: string
}

function formatOf(out: string | undefined): ReportFormat {
  const extension = extname(out ?? '')
    .slice(1)
    .toLowerCase()
  if (extension === 'pdf')
    throw new UserError('For a PDF, write the report to an .html file and print that from a browser.')
  return REPORT_FORMATS.find((format) => format === extension) ?? 'md'
}

export async function report(options: Options): Promise<void> {
  const { week = LATEST_WEEK, out, format = formatOf(out), repo, persona, agent } = options
  checkWeekName(week)
  // Only the server knows the owner's time zone, and so which week was the last.
  const path = href(`/api/v1/reports/${week}`, { format, repo, persona, agent })
  // As bytes, since decoding would drop the byte order mark that Excel needs.
  const bytes = await requestApi(requireDestination(), path)
  if (out) {
    await writeFile(out, bytes)
    console.error(`Wrote ${printable(out)}.`)
  } else {
    process.stdout.write(process.stdout.isTTY ? printable(bytes.toString().replaceAll('\r\n', '\n')) : bytes)
  }
}

export async function outcome(sent: SentOutcome): Promise<void> {
  const { unknownSessions } = await callApi<OutcomeReply>(requireDestination(), '/api/v1/outcomes', {
    body: { outcomes: [sent] },
  })
  say(`Recorded ${sent.result} for ${sent.check ? `${sent.check} in ` : ''}session ${sent.session}.`)
  if (unknownSessions.length > 0)
    console.error(
      'Gatewatch has not seen that session yet. The result counts once it has; if it never does, check the id.',
    )
}
