'use client'

import { ChevronLeft, ChevronRight, Printer } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatRange } from '@/domain/format'
import { href } from '@/domain/links'
import { REPORT_FORMATS, type ReportFormat } from '@/domain/reports/report'
import type { Week } from '@/domain/reports/week'
import { CopyButton } from '../ui/copy-button'
import { DownloadMenu } from '../ui/export-menu'
import { Select } from '../ui/select'
import { useQuery } from '../ui/use-query'

const FORMAT_NAMES: Record<ReportFormat, string> = { html: 'HTML', md: 'Markdown', csv: 'CSV', json: 'JSON' }

/** `weeks` come newest first, and include the one that is shown. */
export function WeekPicker({ chosen: shown, weeks }: { chosen: string; weeks: Week[] }): ReactNode {
  const { query, change } = useQuery()
  const chosen = weeks.find(({ name }) => name === query.week)?.name ?? shown
  const position = weeks.findIndex(({ name }) => name === chosen)
  const step = (label: string, week: Week | undefined, icon: ReactNode): ReactNode => (
    <button
      type="button"
      aria-label={label}
      className="button px-2"
      disabled={!week}
      onClick={() => change({ week: week?.name })}
    >
      {icon}
    </button>
  )
  const options = weeks.map((week) => ({ value: week.name, label: `${week.name.slice(-3)}: ${formatRange(week)}` }))
  return (
    <div className="flex min-w-0 gap-1 sm:[&_select]:max-w-68">
      {step('The week before', weeks[position + 1], <ChevronLeft size={16} aria-hidden />)}
      <Select label="Week" value={chosen} options={options} onChange={(week) => change({ week })} />
      {step('The week after', weeks[position - 1], <ChevronRight size={16} aria-hidden />)}
    </div>
  )
}

export function ReportActions({ week, markdown }: { week: string; markdown: string }): ReactNode {
  const { query, isPending } = useQuery()
  const { repo, persona, agent } = query
  const fileOf = (format: ReportFormat): string =>
    href(`/api/v1/reports/${query.week || week}`, { format, repo, persona, agent })
  return (
    <div className="flex flex-wrap gap-2">
      {/* Until the new report has come, the text is that of the old one. */}
      <fieldset disabled={isPending} className="contents">
        <CopyButton key={markdown} text={markdown} label="Copy Markdown" instead="Download it instead" />
      </fieldset>
      <a
        href={fileOf('html')}
        target="_blank"
        rel="noopener"
        className="button"
        title="Opens the report by itself, ready to print or save as PDF"
      >
        <Printer size={14} aria-hidden />
        Print view
      </a>
      <DownloadMenu
        label="Download"
        of="the report"
        className="button button-primary"
        files={REPORT_FORMATS.map((format) => ({ name: FORMAT_NAMES[format], href: fileOf(format) }))}
      />
    </div>
  )
}
