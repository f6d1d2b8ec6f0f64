import type { FindingDefinition } from '@/core/finding-definition'
import { SETTINGS_FINDINGS, type SettingsKind, type SeverityOf } from '@/core/settings-findings'
import type { Severity } from '@/core/vocabulary'
import type { CodeReader, GateCode } from '../settings/gate-code'
import type { Handler, HookFile, Problem, Project } from '../settings/hook-file'
import type { Scanner } from '../settings/scanner'
import type { Repair } from './repair'

export interface ExaminedGate {
  handler: Handler
  code: GateCode
}

/** One project, and the means to look further. */
export interface Checkup {
  project: Project
  /** Every valid handler, in files that Claude Code discards too: their faults come next. */
  gates: ExaminedGate[]
  scanner: Scanner
  reader: CodeReader
  /** The mode that git records for a file, null for one that it does not track, undefined where that is unknown. */
  gitMode(path: string): number | null | undefined
}

export interface Complaint<Grade extends Severity = Severity> {
  severity?: Grade
  /** The cause and its consequence. It names no repo. */
  message: string
  fix: string
  /** Where the fault is, when that is not the handler's own line. */
  at?: { file: string; line: number }
  /** The changes that mend it, where there is one right answer. */
  repairs?: Repair[]
}

export type Observation<Grade extends Severity = Severity> = Complaint<Grade> &
  ({ handler: Handler } | { handler?: undefined; at: Complaint['at'] & {} })

export interface Rule extends FindingDefinition<SettingsKind> {
  check(checkup: Checkup): Observation[]
}

/** A rule that looks at a project as a whole. */
export function projectRule<Kind extends SettingsKind>(
  kind: Kind,
  check: (checkup: Checkup) => Observation<SeverityOf<Kind>>[],
): Rule {
  return { ...SETTINGS_FINDINGS[kind], check }
}

/** A rule that looks at one gate at a time. */
export function gateRule<Kind extends SettingsKind>(
  kind: Kind,
  check: (gate: ExaminedGate, checkup: Checkup) => Complaint<SeverityOf<Kind>> | undefined,
): Rule {
  return projectRule(kind, (checkup) =>
    checkup.gates.flatMap((gate) => {
      const complaint = check(gate, checkup)
      return complaint ? [{ ...complaint, handler: gate.handler }] : []
    }),
  )
}

/** Twenty repos share a user's gates, so the code of each is searched once. */
export function oncePerCode<Rest extends unknown[], Answer>(
  search: (code: GateCode, ...rest: Rest) => Answer,
): typeof search {
  const answers = new WeakMap<GateCode, Answer>()
  return (code, ...rest) => {
    if (!answers.has(code)) answers.set(code, search(code, ...rest))
    return answers.get(code) as Answer
  }
}

/** A rule that searches a gate's code. */
export function codeRule<Kind extends SettingsKind>(
  kind: Kind,
  check: (code: GateCode, event: string) => Complaint<SeverityOf<Kind>> | undefined,
): Rule {
  const checkOnce = oncePerCode(check)
  return gateRule(kind, ({ code, handler }) => checkOnce(code, handler.event))
}

/** A rule about what the reader objected to in a file. */
export function problemRule<Kind extends SettingsKind>(
  kind: Kind,
  check: (problem: Problem, file: HookFile) => Complaint<SeverityOf<Kind>> | undefined,
): Rule {
  return projectRule(kind, ({ project }) =>
    project.files.flatMap((file) =>
      file.problems.flatMap((problem) => {
        const complaint = check(problem, file)
        const handler = problem.fatal
          ? undefined
          : file.handlers.find((entry) => entry.invalid && entry.command === problem.command)
        return complaint ? [{ ...complaint, at: { file: file.file, line: problem.line }, handler }] : []
      }),
    ),
  )
}
