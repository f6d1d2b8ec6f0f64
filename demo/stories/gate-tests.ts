import { gateName } from '@/core/gate-name'
import { isFire } from '@/core/vocabulary'
import {
  type CaseResult,
  EXPECTATION_NAMES,
  EXPECTATIONS,
  type GateTest,
  type ProbeResult,
} from '@/core/wire/gate-tests'
import { DAY_MS } from '@/domain/days'
import { describeOutcome } from '@/gate-kit/gate-tests/case-failure'
import { gateCommand, gateVersion } from '../gate-identity'
import { judgedRuns } from '../judged-runs'
import { type DemoGate, repoPath, type Story, type Studio } from '../studio'
import { DEAD_GATE } from './inventory'

const NEVER_TESTED = ['weekly-limit']
const TESTED_ONE_WAY = ['protect-env', 'look-it-up']
/** The gate that was rebuilt 12 days ago has not been tested since, nor the dead one since its deployment. */
const TESTED_DAYS_AGO: Record<string, number> = { 'read-before-edit': 30, 'deploy-guard': 40 }

type Written = Record<'must-block' | 'must-pass', string[]>

const SELF_TEST: Written = {
  'must-block': [
    'a promise to keep going',
    'a promise to report back',
    'a promise to follow up',
    'the next step, announced and not taken',
    'background work that is not running',
    'the sixth promise on one prompt',
  ],
  'must-pass': [
    'finished work',
    'a question',
    'a wait for approval',
    'a wait for a running build',
    'a promise that is only quoted',
    'a promise to remember',
    'a written reason',
    'the seventh promise, where it gives up',
  ],
}

/** The cases of gates whose own runs do not go both ways. */
const WRITTEN: Record<string, Written> = {
  'no-empty-promise': SELF_TEST,
  'deploy-guard': { 'must-block': ['a deploy from a branch'], 'must-pass': ['a deploy from main'] },
  'post-length': { 'must-block': ['281 characters'], 'must-pass': ['280 characters'] },
  'verify-done': { 'must-block': ['no changelog line'], 'must-pass': ['a change with its line'] },
}

function passingCases(written: Written): CaseResult[] {
  return (['must-block', 'must-pass'] as const)
    .flatMap((expect) => written[expect].map((name) => ({ name, expect, verdict: EXPECTATIONS[expect][0] })))
    .map((result, i) => ({ ...result, line: 2 + 2 * i, fault: null, failure: null, durationMs: 40 }))
}

/** A few of a gate's own runs, as its owner would have kept them for cases. */
function casesFromRuns(studio: Studio, gate: DemoGate): CaseResult[] {
  const runs = [...new Map(judgedRuns(studio, gate).map((run) => [run.subject, run])).values()]
  const fires = runs.filter(({ verdict, fault }) => isFire(verdict) || fault === 'lost-block').slice(0, 3)
  const passes = runs.filter(({ verdict, fault }) => verdict === 'pass' && !fault).slice(0, 4)
  return [...fires, ...(TESTED_ONE_WAY.includes(gateName(gate.file)) ? [] : passes)].map((run, i) => {
    const { verdict, fault } = run
    const expect = EXPECTATION_NAMES.findLast((name) => EXPECTATIONS[name][0] === verdict)
    return {
      name: run.subject.replace(`${run.repo}/`, '') || gate.event,
      line: 2 + 3 * i,
      expect: fault || !expect ? 'must-block' : expect,
      verdict,
      fault,
      failure: fault ? describeOutcome({ ...run, ran: true }) : null,
      durationMs: gate.typicalMs,
    }
  })
}

/** The publish gate walks only the top of its folder. */
function probesOfPublishGate([first]: CaseResult[]): ProbeResult[] {
  const probe = { case: first?.name ?? '', gotThrough: false, why: '' }
  return [
    {
      ...probe,
      variation: 'one folder deeper: articles/nested/draft.md',
      gotThrough: true,
      why: 'The verdict is pass.',
    },
    { ...probe, variation: 'an absolute path: /usr/bin/npm' },
  ]
}

async function sendResults(studio: Studio): Promise<void> {
  const named = [...studio.gates, DEAD_GATE].map((gate) => ({ gate, name: gateName(gateCommand(gate)) }))
  const reports = named.flatMap(({ gate, name }) => {
    const cases = WRITTEN[name] ? passingCases(WRITTEN[name]) : casesFromRuns(studio, gate)
    const [repo] = gate.repos
    if (!repo || cases.length === 0 || NEVER_TESTED.includes(name)) return []
    const daysAgo = TESTED_DAYS_AGO[name] ?? 0
    const test: GateTest = {
      gate: name,
      event: gate.event,
      command: gateCommand(gate),
      version: gateVersion(gate, daysAgo),
      file: `.claude/gates/${name}.yaml`,
      cases,
      probes: name === 'publish-check' ? probesOfPublishGate(cases) : null,
    }
    const ranAt = new Date(studio.now - daysAgo * DAY_MS).toISOString()
    return [{ repo: repoPath(repo), ranAt, complete: false, gates: [test] }]
  })
  for (const body of reports.sort((a, b) => a.ranAt.localeCompare(b.ranAt))) await studio.api('tests', body)
}

/** One gate has a self-test of 14 cases. Two have no test at all: the weekly limit, and a plugin's hook. */
export const gateTests: Story = { afterwards: sendResults }
