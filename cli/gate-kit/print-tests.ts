import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { GateTest } from '@/core/wire/gate-tests'
import { plural } from '@/domain/format'
import type { ProjectTests } from '@/gate-kit/gate-tests/run-tests'
import { colors, indented, oneLine, printable } from '../terminal'

export function totalsOf(projects: ProjectTests[]) {
  const gates = projects.flatMap((project) => project.gates)
  const cases = gates.flatMap((gate) => gate.cases)
  const probes = gates.flatMap((gate) => gate.probes ?? [])
  const failed = cases.filter(({ failure }) => failure).length
  return {
    passed: cases.length - failed,
    failed,
    /** Case files that could not be run. */
    errors: projects.flatMap(({ errors }) => errors).length,
    probes: probes.length,
    probesThrough: probes.filter(({ gotThrough }) => gotThrough).length,
  }
}

export function printTests(projects: ProjectTests[]): void {
  for (const { projectDir, gates, errors, untested, skipped, borrowed } of projects) {
    if (projects.length > 1) console.log(`${colors.underline(printable(projectDir))}\n`)
    for (const gate of gates) printGate(gate)
    for (const { file, line, message } of errors)
      console.log(`${colors.red(printable(`${file}:${line}: ${message}`))}\n`)
    for (const [why, cases] of groupBy(skipped, (each) => `${each.gate}: ${each.why}`))
      console.log(`${colors.yellow(`Skipped ${plural(cases.length, 'case')} of`)} ${printable(why)}.\n`)
    if (borrowed.length > 0)
      console.log(
        `${colors.yellow('Not wired for this agent, so run as Claude Code’s settings have them:')} ${printable(uniq(borrowed).join(', '))}\n`,
      )
    const names = uniq(untested.map(({ gate }) => gate))
    if (names.length > 0) console.log(`${colors.yellow('No cases:')} ${printable(names.join(', '))}\n`)
  }
  const { passed, failed, errors, probes, probesThrough } = totalsOf(projects)
  const summary = [
    `${passed} passed`,
    failed > 0 ? colors.red(`${failed} failed`) : '0 failed',
    errors > 0 && colors.red(plural(errors, 'bad case file')),
    projects.some(({ gates }) => gates.some((gate) => gate.probes)) &&
      `${probesThrough} of ${plural(probes, 'probe')} got through`,
  ]
  console.log(summary.filter(Boolean).join(', '))
}

function printGate({ gate, event, file, cases, probes }: GateTest): void {
  console.log(`${colors.bold(printable(gate))} ${colors.dim(printable(`${event}  ${file}`))}`)
  const width = Math.max(...cases.map(({ expect }) => expect.length))
  for (const { name, line, expect, verdict, failure } of cases) {
    const mark = failure ? colors.red('FAIL') : colors.green('ok  ')
    console.log(`  ${mark}  ${expect.padEnd(width)}  ${verdict.padEnd(7)}  ${oneLine(name)}`)
    if (failure) console.log(indented(`${file}:${line}: ${failure}`, 8))
  }
  for (const probe of probes?.filter(({ gotThrough }) => gotThrough) ?? []) {
    console.log(`  ${colors.yellow('GAP ')}  "${oneLine(probe.case)}" gets through with ${oneLine(probe.variation)}`)
    console.log(indented(probe.why, 8))
  }
  console.log()
}
