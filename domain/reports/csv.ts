import { type ExportValue, FIGURE_COLUMNS, type FlatRow, flatten, GATE_COLUMNS } from '../exports/columns'
import { csvHeader, csvRows } from '../exports/csv'
import type { PastFinding, Report } from './report'

const COLUMNS = [
  ...['week', 'section'],
  ...Object.keys(GATE_COLUMNS),
  ...['severity', 'kind', 'status', 'at', 'repo', 'persona', 'subject', 'text', 'fix'],
]

function findingRow({ gate, severity, kind, message, repos }: PastFinding): FlatRow {
  return { name: gate, severity, kind, text: message, repo: repos.join(', ') }
}

function sectionsOf(report: Report): Record<string, Record<string, ExportValue>[]> {
  const { totals, previous, changes, bypasses } = report
  const named = (places: Report['repos']): FlatRow[] =>
    places.map((place) => ({ name: place.name, ...flatten(FIGURE_COLUMNS, place) }))
  return {
    total: [{ repo: report.repo, persona: report.persona, ...flatten(FIGURE_COLUMNS, totals) }],
    previous: [flatten(FIGURE_COLUMNS, previous)],
    gate: report.gates.map((gate) => flatten(GATE_COLUMNS, gate)),
    repo: named(report.repos),
    persona: named(report.personas),
    agent: report.agent || report.agents.length > 1 ? named(report.agents) : [],
    day: report.days.map(({ date, verdicts }) => ({ at: date, ...verdicts })),
    finding: report.findings.map((finding) => ({ ...findingRow(finding), fix: finding.fix })),
    opened: changes.opened.map(findingRow),
    closed: changes.closed.map(findingRow),
    catch: report.catches.map(({ gate, reason, confirmed, ...rest }) => ({
      ...rest,
      name: gate,
      text: reason,
      status: confirmed ? 'right' : null,
    })),
    flag: report.flags.map(({ id, gate, kind, status, reason }) => ({ id, name: gate, kind, status, text: reason })),
    'bypass-count': bypasses.counts.map(({ gate, persona, runs }) => ({ name: gate, persona, runs })),
    bypass: bypasses.latest.map(({ gate, reason, ...rest }) => ({ ...rest, name: gate, text: reason })),
  }
}

/** One rectangular table, so that any CSV reader takes it. The `section` column says what each row is. */
export function reportCsv(report: Report): string {
  const rows = Object.entries(sectionsOf(report)).flatMap(([section, own]) =>
    own.map((row) => ({ week: report.week, section, ...row })),
  )
  return csvHeader(COLUMNS) + csvRows(COLUMNS, rows)
}
