import { basename, extname } from 'node:path'
import { uniq } from 'es-toolkit'
import { eventRules, isToolEvent } from '@/core/agents/claude-code/events'
import { groupBy } from '@/core/group-by'
import { CaseFileError, caseFileStem, parseCaseFile, readCaseText } from './case-file'
import type { CaseFile, GateCase } from './case-schema'
import type { ProjectGate, ProjectGates } from './project-gates'

/** The cases of one file that are for one gate: a script wired to two events is two gates. */
export interface TestPlan {
  gate: ProjectGate
  file: string
  copy: string[]
  cases: GateCase[]
}

export function planTests(projectDir: string, path: string, { gates, obstacles }: ProjectGates): TestPlan[] {
  const file = parseCaseFile(path, readCaseText(projectDir, path))
  const name = file.gate ?? basename(path, extname(path))
  const named = gates.filter((gate) => gate.name === name || caseFileStem(gate.name) === name.normalize())
  if (named.length === 0) {
    const known = uniq(gates.map((gate) => gate.name)).join(', ') || 'none'
    throw new CaseFileError(
      path,
      1,
      [`no command hook here is named ${name}. The gates are: ${known}.`, ...obstacles].join(' '),
    )
  }
  const byGate = groupBy(file.cases, (entry) => gateFor(entry, file, named))
  return named.flatMap((gate) => {
    const cases = byGate.get(gate)?.map((entry) => withFileSettings(entry, file))
    return cases ? { gate, file: path, copy: file.copy, cases } : []
  })
}

function gateFor(entry: GateCase, file: CaseFile, named: ProjectGate[]): ProjectGate {
  const event = entry.event ?? file.event
  const onEvent = named.filter((gate) => !event || gate.event === event)
  const fitting = onEvent.filter((gate) => fits(entry, gate.event))
  if (fitting[0] && fitting.length === 1) return fitting[0]

  const events = (fitting.length > 1 ? fitting : named).map((gate) => gate.event).join(' and ')
  const needs = onEvent.every((gate) => isToolEvent(gate.event))
    ? 'needs a `tool`'
    : `has no \`${entry.tool ? 'tool' : 'message'}\``
  let problem = `this gate runs on ${events}, where a case ${needs}`
  if (onEvent.length === 0) problem = `this gate runs on ${events}, not on ${event}`
  if (fitting.length > 1) problem = `this gate runs on ${events}: say which with \`event\``
  throw new CaseFileError(file.path, entry.line, problem)
}

function fits({ tool, message, stdin }: GateCase, event: string): boolean {
  if (tool !== undefined) return isToolEvent(event)
  if (message !== undefined) return eventRules(event).messageField !== undefined
  return stdin !== undefined || !isToolEvent(event)
}

function withFileSettings(entry: GateCase, file: CaseFile): GateCase {
  const merged = (field: 'env' | 'files' | 'committed') =>
    (file[field] ?? entry[field]) && { ...file[field], ...entry[field] }
  return { ...entry, ownFiles: entry.files, env: merged('env'), files: merged('files'), committed: merged('committed') }
}
