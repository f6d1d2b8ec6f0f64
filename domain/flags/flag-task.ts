import { agent } from '@/core/agents'
import { clip } from '@/core/clip'
import type { Role } from '@/core/vocabulary'
import type { DayRange } from '../days'
import { type FalsePositives, formatBacking, formatFalsePositives } from '../false-positives'
import { type Figures, fireRateOf } from '../figures'
import { formatCount, formatFireRate, formatInterval, formatNames } from '../format'
import type { Effect, SharedChange } from '../gates/before-after'
import { DATA_NOTICE, fenced } from '../recorded-text'
import type { RunDetail } from '../run'
import { fixSteps, type GateCopy } from './fix-steps'
import { type Flag, flagWords } from './flag'

const EXAMPLE_CHARS = 2000
/** An MCP client cuts a long reply. */
const MOST_SHOWN = 10

/** One version of a gate: in the repos that are compared or, until it has changed, everywhere. */
export interface VersionRecord {
  /** Empty where unknown. */
  version: string
  name: string
  figures: Figures
  /** What `falsePositives` is a share of: its fires in all its deployments there. */
  fires: number
  /** It also fired in repos that did not make the change. */
  firedElsewhere: boolean
  falsePositives: FalsePositives
}

/** A flag with everything that bears on it. */
export interface FlagDossier {
  flag: Flag
  event: string
  /** The days on which the gate has run. */
  life: DayRange
  role: Role
  /** A gate on another event has the same name. */
  sharesName: boolean
  /** The one to fix comes first. */
  copies: GateCopy[]
  examples: RunDetail[]
  /** A few of the newest fires with each label, no two of one call. */
  labelled: Record<'right' | 'wrong', RunDetail[]>
  before: VersionRecord
  /** Null until the gate has changed. */
  after: VersionRecord | null
  comparison: { change: SharedChange; effect: Effect } | null
}

function figureLines({ name: version, figures, falsePositives }: VersionRecord, repos?: string[]): string {
  const name = (repos ? `${version} in ${formatNames(repos)}` : version).replace(/\s/g, ' ')
  const rate = fireRateOf(figures)
  const counts = `${formatCount(rate.fires)} of ${formatCount(rate.runs)} runs; ${formatInterval(rate.interval)}`
  const labelled = `${formatFalsePositives(falsePositives)} (${formatBacking(falsePositives)})`
  return [
    `- Fire rate, ${name}: ${rate.rate === null ? 'not known' : `${formatFireRate(rate)} (${counts})`}`,
    `- False positives, ${name}: ${falsePositives.labelled > 0 ? labelled : 'no labels yet'}`,
  ].join('\n')
}

function exampleLines(
  { verdict, label, input, subject, reason, notes, tool, event }: RunDetail,
  index: number,
): string[] {
  const toolInput = input && agent.readInput(input).toolInput
  const tried = toolInput ? JSON.stringify(toolInput, null, 2) : input ? agent.subjectOf(input) : subject
  const said = [reason, ...notes.map((note) => JSON.stringify(note))].filter(Boolean).join('\n')
  return [
    `### Example ${index + 1}: ${verdict}${label ? `, labelled ${label}` : ''}`,
    fenced(`${tool ?? event}\n${clip(tried, EXAMPLE_CHARS)}`),
    ...(said ? ['The gate said:', fenced(clip(said, EXAMPLE_CHARS))] : []),
  ]
}

const GOALS = {
  'too-strict':
    'Change it so that it no longer gets in the way as described, and still stops what it is there to stop.',
  'too-loose': 'Change it so that it stops what is described, and still lets good work through.',
}

function section(title: string, runs: RunDetail[], ifNone?: string): string[] {
  if (runs.length === 0) return ifNone ? [`## ${title}`, ifNone] : []
  const rest = runs.length > MOST_SHOWN ? [`The flag’s screen lists ${runs.length - MOST_SHOWN} more.`] : []
  return [`## ${title}`, ...runs.slice(0, MOST_SHOWN).flatMap(exampleLines), ...rest]
}

/** Markdown to hand to whoever keeps the gate. */
export function taskOf(dossier: FlagDossier): string {
  const { flag, event, role, sharesName, copies, examples, labelled, before, after, comparison } = dossier
  const [copy, ...others] = copies
  const where = ({ script, command }: GateCopy): string => script ?? command
  const hasLabels = labelled.right.length + labelled.wrong.length > 0
  const isNew = ({ id }: RunDetail): boolean => !flag.runIds.includes(id)
  const blocks = [
    `# The ${event} gate ${flag.gate} is ${flagWords(flag.kind)}`.replace(/\s/g, ' '),
    GOALS[flag.kind],
    '## Reason',
    flag.reason,
    '## Figures',
    [before, after].flatMap((record) => (record ? figureLines(record, comparison?.change.repos) : [])).join('\n'),
    ...(copy ? ['## Script', fenced(where(copy))] : []),
    ...(others.length > 0 ? ['Leave its other copies to the owner:', fenced(others.map(where).join('\n'))] : []),
    ...(copy
      ? ['## Steps', ...fixSteps({ gate: flag.gate, role, event: sharesName ? event : null, copy, hasLabels })]
      : []),
    '# Evidence',
    DATA_NOTICE,
    ...section('The flag’s examples', examples),
    ...section('Labelled wrong: these must pass', labelled.wrong.filter(isNew)),
    ...section(
      'Labelled right: these must still fire',
      labelled.right,
      'None is, so a replay cannot show that a true catch is lost. Read the script for what it must stop, and write cases for that.',
    ),
  ]
  return `${blocks.join('\n\n')}\n`
}
