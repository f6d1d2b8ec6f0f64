import { formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { type Figures, failuresOf, fireRateOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { formatCount, formatDuration, formatFireRate, formatNames, plural, withEstimates } from '@/domain/format'
import { href, links, type Query } from '@/domain/links'
import { PLACE_TITLES, type PlaceKind, placeLabel } from '@/domain/places'
import type { Report } from '@/domain/reports/report'
import type { Section, TableCell } from './section'

const NO_RUNS = 'No run was recorded.'

function figureCells(figures: Figures, query: Query): Record<'runs' | 'rate' | 'blocks' | 'failures', TableCell> {
  const linked = (text: string, verdict: string): TableCell => ({ text, href: links.runs({ ...query, verdict }) })
  const { rate, interval } = fireRateOf(figures)
  return {
    runs: linked(withEstimates(formatCount(figures.runs), figures.estimated), 'all'),
    rate: {
      ...linked(formatFireRate(fireRateOf(figures)), 'fires'),
      note: fireCounts(figures),
      meter: rate !== null && interval ? { rate, interval } : undefined,
    },
    blocks: linked(formatCount(figures.verdicts.block), 'block'),
    failures: linked(formatCount(failuresOf(figures)), 'error,timeout'),
  }
}

export function gateSection(report: Report): Section {
  const shown = report.gates.filter((gate) => !gate.archived || gate.runs > 0)
  const ran = shown.filter((gate) => gate.runs > 0).sort((a, b) => b.runs - a.runs)
  const idle = shown.filter((gate) => gate.runs === 0).map(({ name, zero }) => (zero ? `${name} (${zero})` : name))
  const rows = ran.map((gate) => {
    const { runs, rate, failures } = figureCells(gate, { gateId: gate.id })
    return [
      { text: gate.name, note: `${gate.event} · ${gate.role}`, href: links.gate(gate.id) },
      runs,
      rate,
      { text: formatFalsePositives(gate.falsePositives), note: formatBacking(gate.falsePositives) },
      failures,
      {
        text: formatDuration(gate.latency?.p95),
        note: gate.latency ? `median ${formatDuration(gate.latency.p50)}` : '',
      },
    ]
  })
  const noRuns = idle.length > 0 && `${plural(idle.length, 'wired gate')} had no runs: ${formatNames(idle, 8)}.`
  return {
    title: 'Gates',
    table: { columns: ['Gate', 'Runs', 'Fire rate', 'False positives', 'Failures', 'p95'], rows },
    footnote: noRuns || (rows.length === 0 ? NO_RUNS : undefined),
  }
}

export function placeSection(report: Report, kind: PlaceKind): Section {
  const heading = PLACE_TITLES[kind]
  const rows = report[`${kind}s`].map((place) => {
    const { runs, rate, blocks, failures } = figureCells(place, { [kind]: place.name })
    const p95 = { text: formatDuration(place.latency?.p95) }
    return [
      { text: placeLabel(kind, place.name), href: href(`/${kind}s`, { [kind]: place.name }) },
      runs,
      rate,
      blocks,
      failures,
      p95,
    ]
  })
  return {
    title: `${heading}s`,
    table: { columns: [heading, 'Runs', 'Fire rate', 'Blocks', 'Failures', 'p95'], rows },
    footnote: rows.length === 0 ? NO_RUNS : undefined,
  }
}
