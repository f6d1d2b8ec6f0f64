import { availableParallelism } from 'node:os'
import { pick } from 'es-toolkit'
import pLimit from 'p-limit'
import { ADAPTERS } from '@/core/agents'
import { maskText } from '@/core/masking/mask'
import { type AgentName, DEFAULT_AGENT, REFUSING_VERDICTS } from '@/core/vocabulary'
import type { CaseResult, GateTest, ProbeResult } from '@/core/wire/gate-tests'
import { whyUnfit } from './agent-input'
import { withCandidate } from './candidate'
import { describeOutcome } from './case-failure'
import { CaseFileError, caseFilePaths } from './case-file'
import { needsScratchProject } from './case-project'
import type { GateCase } from './case-schema'
import { type RehearsalOptions, withVenues } from './checkout-copy'
import { planTests, type TestPlan } from './plan-tests'
import { probesOf } from './probes'
import { projectGates } from './project-gates'
import { type CaseOutcome, runCase } from './run-case'

export interface TestOptions extends RehearsalOptions {
  probe?: boolean
  agent?: AgentName
  /** Only this gate. */
  gate?: string
  /** Runs in that gate's place. */
  command?: string
}

export interface ProjectTests {
  projectDir: string
  gates: GateTest[]
  /** Case files that could not be run. */
  errors: { file: string; line: number; message: string }[]
  untested: { gate: string; event: string }[]
  /** Cases that the agent could never be given. */
  skipped: { gate: string; case: string; why: string }[]
  /** Gates that the agent is not wired to, and that ran as Claude Code's settings have them. */
  borrowed: string[]
}

const MAX_TEXT = 2000

/** Runs a project's cases. A bad case file is reported and does not stop the others. */
export async function testProject(projectDir: string, options: TestOptions = {}): Promise<ProjectTests> {
  const agent = ADAPTERS[options.agent ?? DEFAULT_AGENT]
  const project = projectGates(projectDir, agent.name)
  const errors: ProjectTests['errors'] = []
  const plans = caseFilePaths(projectDir).flatMap((path) => {
    try {
      return planTests(projectDir, path, project)
    } catch (error) {
      if (!(error instanceof CaseFileError)) throw error
      errors.push({ file: error.file, line: error.line, message: error.problem })
      return []
    }
  })
  const asked = project.gates.filter(({ name }) => !options.gate || name === options.gate)
  if (options.command !== undefined) {
    for (const gate of asked) gate.handlers = withCandidate(gate.handlers, options.command, projectDir)
  }
  const skipped: ProjectTests['skipped'] = []
  const wanted = plans
    .filter(({ gate }) => asked.includes(gate))
    .flatMap((plan) => {
      const cases = plan.cases.filter((entry) => {
        const why = whyUnfit(agent, plan.gate.event, entry)
        if (why) skipped.push({ gate: plan.gate.name, case: shown(entry.name), why })
        return !why
      })
      return cases.length > 0 ? { ...plan, cases } : []
    })
  const limit = pLimit(options.jobs ?? availableParallelism())
  const inTurn = pLimit(options.jobs ?? 1)
  const gates = await withVenues(options, (venueOf) => {
    const runIn = ({ gate, copy }: TestPlan, entry: GateCase) => {
      const run = () => limit(() => runCase(agent, gate, entry, copy, venueOf))
      return needsScratchProject(entry) ? run() : inTurn(run)
    }
    // Copied first, so that a failure is reported once and no gate's time limit runs meanwhile.
    if (wanted.some(({ cases }) => !cases.every(needsScratchProject))) venueOf(projectDir)
    return Promise.all(wanted.map((plan) => runPlan(plan, (entry) => runIn(plan, entry), options)))
  })
  return {
    projectDir,
    gates,
    errors,
    skipped,
    borrowed: wanted.flatMap(({ gate }) => (gate.handlers.some(({ isBorrowed }) => isBorrowed) ? gate.name : [])),
    untested: asked
      .filter((gate) => !plans.some((plan) => plan.gate === gate))
      .map(({ name, event }) => ({ gate: name, event })),
  }
}

async function runPlan(
  plan: TestPlan,
  run: (entry: GateCase) => Promise<CaseOutcome>,
  { probe, agent = DEFAULT_AGENT }: TestOptions,
): Promise<GateTest> {
  const { gate, file } = plan
  const cases = await Promise.all(
    plan.cases.map(async (entry): Promise<CaseResult> => {
      const { verdict, fault, failure, durationMs } = await run(entry).catch(notSetUp)
      const { name, line, expect } = entry
      return { name: shown(name), line, expect, verdict, fault, failure: failure && shown(failure), durationMs }
    }),
  )

  // A variation on a case that already fails would say nothing.
  const stopped = plan.cases.filter(({ expect }, at) => /^must-(?:block|ask)$/.test(expect) && !cases[at]?.failure)
  const variations = probe
    ? stopped.flatMap(probesOf).filter(({ entry }) => !whyUnfit(ADAPTERS[agent], gate.event, entry))
    : []
  const probes = variations.map(async ({ variation, entry }): Promise<ProbeResult> => {
    const outcome = await run(entry)
    const gotThrough = !REFUSING_VERDICTS.includes(outcome.verdict)
    return {
      case: shown(entry.name),
      variation: shown(variation),
      gotThrough,
      why: gotThrough ? shown(describeOutcome(outcome)) : '',
    }
  })
  const identity = { gate: gate.name, ...pick(gate, ['event', 'command', 'version', 'codeHash']) }
  return { ...identity, file, cases, probes: probe ? await Promise.all(probes) : null }
}

/** A case whose files or variables the system refuses fails by itself, and does not stop the others. */
function notSetUp(error: NodeJS.ErrnoException): Pick<CaseResult, 'verdict' | 'fault' | 'failure' | 'durationMs'> {
  if (!error.code) throw error
  return { verdict: 'error', fault: null, failure: `The case could not be set up: ${error.message}`, durationMs: 0 }
}

/** Results go to CI logs and the server, and a gate may print a secret. */
function shown(text: string): string {
  return maskText(text).slice(0, MAX_TEXT)
}
