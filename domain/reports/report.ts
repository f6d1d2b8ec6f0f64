import { z } from 'zod'
import type { Verdict } from '@/core/vocabulary'
import { type DayRange, parseDay } from '../days'
import type { Figures } from '../figures'
import { filterParamsSchema } from '../filter'
import type { Finding } from '../findings/finding'
import type { Flag, FlagStatus } from '../flags/flag'
import type { GateFigures } from '../gates/gate'
import type { ReportedPause } from '../modes/withheld'
import type { RunSummary } from '../run'

export const REPORT_FORMATS = ['html', 'md', 'csv', 'json'] as const
export type ReportFormat = (typeof REPORT_FORMATS)[number]

const reportScopeSchema = filterParamsSchema.pick({ repo: true, persona: true, agent: true })
export type ReportScope = z.infer<typeof reportScopeSchema>

export const reportParamsSchema = reportScopeSchema.extend({ format: z.enum(REPORT_FORMATS).default('json') })

/** The verdicts worth a chart. Passes, context and rewrites are routine, and would drown these. */
export const OBJECTIONS: Verdict[] = ['block', 'halt', 'ask', 'warn', 'error', 'timeout']

export type NamedFigures = Figures & { name: string }

export type DayCounts = { date: string; verdicts: Record<Verdict, number> }

/** What is kept of a finding once it has closed. */
export type PastFinding = Pick<Finding, 'key' | 'kind' | 'severity' | 'gate' | 'message' | 'repos'>

export interface Changes {
  opened: PastFinding[]
  closed: PastFinding[]
}

/** A run. `at` is in ISO 8601. */
type Moment = Pick<RunSummary, 'id' | 'gate' | 'repo' | 'persona' | 'reason'> & { at: string }

export function momentOf({ id, startedAt, gate, repo, persona }: RunSummary, reason: string | null): Moment {
  return { id, at: new Date(startedAt).toISOString(), gate, repo, persona, reason }
}

export interface Catch extends Moment {
  /** What was tried. */
  subject: string
  /** The owner labelled it right. */
  confirmed: boolean
}

export interface ReportFlag extends Pick<Flag, 'id' | 'gate' | 'kind' | 'reason'> {
  /** As the week ended. */
  status: FlagStatus
  /** Whether it came to that status during the week. */
  changed: boolean
}

export interface Bypasses {
  total: number
  counts: { gateId: number; gate: string; persona: string; runs: number }[]
  latest: Moment[]
}

/** One week. This is the JSON format, and the other three are made from it alone. */
export interface Report {
  week: string
  /** Dates, both included. */
  from: string
  to: string
  zone: string
  /** False until the week has ended. */
  complete: boolean
  generatedAt: string
  repo: string | null
  persona: string | null
  agent: string | null
  /** Worst first. */
  findings: Finding[]
  /** Those that had been dismissed by the week's end. */
  dismissed: Finding[]
  totals: Figures
  previous: Figures
  /** Fourteen days: the week before, then this one. */
  days: DayCounts[]
  gates: GateFigures[]
  catches: Catch[]
  changes: Changes
  flags: ReportFlag[]
  bypasses: Bypasses
  /** The latest first. */
  pauses: ReportedPause[]
  repos: NamedFigures[]
  personas: NamedFigures[]
  agents: NamedFigures[]
}

export function rangeOf({ from, to }: Pick<Report, 'from' | 'to'>): DayRange {
  return { from: parseDay(from), to: parseDay(to) }
}
