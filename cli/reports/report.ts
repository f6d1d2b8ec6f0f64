import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { href } from '@/domain/links'
import { REPORT_FORMATS, type ReportFormat, type ReportScope } from '@/domain/report/report'
import { checkWeekName, LAST_WEEK } from '@/domain/report/week'
import { requestApi, requireDestination } from '@/hooks-client/api'
import { UserError } from '@/hooks-client/protocol/user-error'
import { printable } from '../terminal'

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

export async function report({ week = LAST_WEEK, out, format = formatOf(out), repo, persona }: Options): Promise<void> {
  checkWeekName(week)
  // Only the server knows the owner's time zone, and so which week was the last.
  const path = href(`/api/v1/reports/${week}`, { format, repo, persona })
  // As bytes, since decoding would drop the byte order mark that Excel needs.
  const bytes = await requestApi(requireDestination(), path)
  if (out) {
    await writeFile(out, bytes)
    console.error(`Wrote ${printable(out)}.`)
  } else {
    process.stdout.write(process.stdout.isTTY ? printable(bytes.toString().replaceAll('\r\n', '\n')) : bytes)
  }
}
