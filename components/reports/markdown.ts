import type { Report } from '@/domain/reports/report'
import { headlines, reportLede, reportPeriod, reportTitle } from '@/domain/reports/summary'
import { outlineOf, WEEK_TITLE } from './outline'
import type { Item, Section, SectionTable } from './section'

const WORD_JOINER = '\u2060'
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

function oneLine(raw: string): string {
  return raw.replace(/[\s\p{Cc}]+/gu, ' ')
}

/** Text that cannot become markup, a link or a table's edge, nor mention a person or an issue. */
function text(raw: string): string {
  return oneLine(raw)
    .replace(/[&<>]/g, (character) => ENTITIES[character] as string)
    .replace(
      /[\\`*_[\]|~$]|:(?=\/\/)|(?<=www)\.|^ ?[-+=#]|(?<=^ ?\d+)[.)](?= )|#(?=[ #]*$)/gi,
      (mark) => `\\${mark.trim()}`,
    )
    .replace(/[@#](?=\w)/g, `$&${WORD_JOINER}`)
}

/** Chat programs read angle brackets even between backticks, so code that has any is written as text. */
function code(raw: string): string {
  return /[`<>]/.test(raw) ? text(raw) : `\`${oneLine(raw)}\``
}

function prose(raw: string): string {
  return raw
    .split(/`([^`]+)`/)
    .map((piece, i) => (i % 2 ? code(piece) : text(piece)))
    .join('')
}

function item({ tag, name, prose: words, code: tried, quote, note }: Item): string {
  const first = [
    tag && `${tag}:`,
    name && `**${text(name.trim())}**`,
    tried && code(tried),
    words && prose(words),
    quote && `“${text(quote)}”`,
  ]
  return `- ${first.filter(Boolean).join(' ')}${note ? `\n  - ${prose(note)}` : ''}`
}

function table({ columns, rows }: SectionTable): string {
  const cells = rows.map((row) => row.map((cell) => text(cell.text) + (cell.note ? ` (${text(cell.note)})` : '')))
  return [columns, columns.map((_, i) => (i === 0 ? '---' : '--:')), ...cells]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n')
}

function section({ title, hint, items, table: figures, footnote }: Section): string[] {
  return [
    `## ${title}`,
    hint && `${text(hint)}.`,
    items?.map(item).join('\n'),
    figures?.rows.length && table(figures),
    footnote && text(footnote),
  ].filter((block): block is string => !!block)
}

/** GitHub's flavour, for a pull request or a chat. */
export function reportMarkdown(report: Report): string {
  const { attention, details, glossary } = outlineOf(report)
  const rows = headlines(report).map(({ label, value, previous }) =>
    [label, value, previous].map((cell) => ({ text: cell })),
  )
  const week = { title: WEEK_TITLE, table: { columns: ['Figure', 'This week', 'The week before'], rows } }
  const blocks = [
    `# Gatewatch: ${text(reportTitle(report))}`,
    text(reportPeriod(report)),
    text(reportLede(report)),
    ...[attention, week, ...details].flatMap(section),
    `---\n\n${text(glossary)}`,
  ]
  return `${blocks.join('\n\n')}\n`
}
