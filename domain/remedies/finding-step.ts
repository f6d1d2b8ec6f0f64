import { SETTINGS_FINDINGS } from '@/core/settings-findings'
import type { Finding } from '../findings/finding'
import { definitionOf, type FindingKind } from '../findings/kinds'
import { type NextStep, step } from '../next-step'
import { replayStep } from './flag-steps'
import type { Whereabouts } from './whereabouts'

type Subject = Pick<Finding, 'kind' | 'key' | 'gate' | 'gateId' | 'repos' | 'fixable' | 'movedOn'>
type Stepper = (finding: Subject, where: Whereabouts) => NextStep | null

export function gapStep(gateId: number | null, lacking: readonly string[], where: Whereabouts): NextStep | null {
  return where.rollout(gateId, lacking, () => true, 'Adds it there, after showing the diff and running its cases.')
}

const inSettings: Stepper = ({ repos, fixable }, where) =>
  fixable
    ? step(['doctor', '--fix', ...where.fewPathsOf(repos)], 'Mends it, after showing the diff.', true)
    : step(['doctor', ...where.fewPathsOf(repos)], 'Names each line to edit, and then checks your edit.')

const wrap: Stepper = () => step(['install'], 'Wraps what is not wrapped, after showing the diff.', true)
const status: Stepper = () => step(['status'], 'Says whether data is flowing from that machine now.')

function runCases({ gateId, repos }: Subject, where: Whereabouts, does: string, ...more: string[]): NextStep | null {
  const place = where.placeOf(gateId, repos)
  return place && step(['test', place.path, '--gate', place.name, ...more], does)
}

const makeCases: Stepper = ({ gate, gateId, repos }, where) => {
  const place = where.placeOf(gateId, repos)
  if (!place || !gate || gate.startsWith('-')) return null
  return step(['cases', gate, place.path], 'Turns its labelled fires into cases, which a fix then has to pass.')
}

function listRuns({ gate, repos }: Subject, verdicts: string, does: string): NextStep | null {
  const place = repos.length === 1 ? ['--repo', ...repos] : []
  return step(['blocks', ...(gate ? ['--gate', gate] : []), ...place, '--verdict', verdicts], does)
}

const listFires: Stepper = (finding) => listRuns(finding, 'fires', 'Lists the latest fires, with what was tried.')

/** A logger or a relay would repeat its side effects in a replay. */
const afterEdit: Stepper = (finding, where) => {
  const { gate, gateId } = finding
  const isGuard = where.wiringsOf(gateId).some((wiring) => wiring.gate.role === 'guard' && wiring.script !== null)
  return gate && isGuard && where.canRehearse(gateId)
    ? replayStep(gate, 'After your edit, runs it on its recorded inputs and lists what flips.')
    : null
}

const STEPS: Partial<Record<FindingKind, Stepper>> = {
  'added-unwrapped': wrap,
  'not-wrapped': wrap,
  'coverage-gap': ({ gateId, repos }, where) => gapStep(gateId, repos, where),
  vanished: ({ gateId, repos }, where) => gapStep(gateId, repos, where),
  'left-behind': ({ gateId, repos, movedOn = [] }, where) =>
    where.rollout(
      gateId,
      repos,
      ({ repo }) => movedOn.includes(repo),
      'Copies the newer version there, after showing the diff and running its cases.',
    ),
  'failing-test': (finding, where) => runCases(finding, where, 'Runs its cases again, and says why each fails.'),
  'never-fired': (finding, where) => runCases(finding, where, 'Runs its cases, once it has one that must block.'),
  'not-portable': (finding, where) =>
    runCases(finding, where, 'Runs its cases under that agent’s rules.', '--agent', finding.key.split(':')[2] ?? ''),
  failing: makeCases,
  probation: makeCases,
  silent: ({ repos }, where) => step(['doctor', ...where.fewPathsOf(repos)], 'Looks for a cause in the settings.'),
  'runs-dropped': status,
  'runs-rejected': status,
  'runs-shed': status,
  surge: listFires,
  'went-quiet': listFires,
  workaround: listFires,
  'stop-loop': listFires,
}

/** The command that resolves a finding or, where none can, takes the next step. Null where no command helps. */
export function findingStep(finding: Subject, where: Whereabouts): NextStep | null {
  const own = Object.hasOwn(SETTINGS_FINDINGS, finding.kind) ? inSettings : (STEPS[finding.kind] ?? afterEdit)
  const hasRuns = finding.gate !== null && !definitionOf(finding.kind).isGap
  return own(finding, where) ?? (hasRuns ? listRuns(finding, 'all', 'Lists its latest runs.') : null)
}
