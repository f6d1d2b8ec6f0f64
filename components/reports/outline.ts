import { UNATTRIBUTED } from '@/core/vocabulary'
import { PLACE_KINDS } from '@/domain/places'
import type { Report } from '@/domain/reports/report'
import { MEANINGS } from '../ui/term'
import { gateSection, placeSection } from './figure-sections'
import {
  attentionSection,
  bypassSection,
  catchSection,
  changeSection,
  flagSection,
  pauseSections,
} from './list-sections'
import type { Section } from './section'

export const WEEK_TITLE = 'This week against the last'

export interface Outline {
  /** Comes before the week's figures, and the rest after them. */
  attention: Section
  details: Section[]
  /** For a reader who has never seen the dashboard. */
  glossary: string
}

export function outlineOf(report: Report): Outline {
  return {
    attention: attentionSection(report),
    details: [
      ...pauseSections(report),
      gateSection(report),
      catchSection(report),
      changeSection(report),
      flagSection(report),
      bypassSection(report),
      ...PLACE_KINDS.filter((kind) => report[kind] === null && (kind !== 'agent' || report.agents.length > 1)).map(
        (kind) => placeSection(report, kind),
      ),
    ],
    glossary: [
      `A gate is a coding agent’s hook. Fire rate: ${MEANINGS.fireRate}`,
      `False positives: ${MEANINGS.falsePositives}`,
      `Got through: ${MEANINGS.gotThrough}`,
      `Failures: ${MEANINGS.failures}`,
      `p95: ${MEANINGS.p95}`,
      ...(report.totals.estimated + report.previous.estimated > 0 ? [`≈: ${MEANINGS.estimated}`] : []),
      ...(report.gates.some(({ name }) => name === UNATTRIBUTED) ? [`Unattributed: ${MEANINGS.unattributed}`] : []),
    ].join(' '),
  }
}
