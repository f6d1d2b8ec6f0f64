import { UNOBSERVED_EVENT } from '@/core/agents/claude-code/mods'
import { SEVERITIES } from '@/core/vocabulary'
import type { ConfigFinding } from '@/core/wire/inventory-findings'
import { commandLine } from '@/domain/command-line'
import { plural } from '@/domain/format'
import { type Diagnosis, diagnose } from '@/hooks-client/doctor/diagnose'
import { shortPath } from '@/hooks-client/files/paths'
import { findNewTapFault } from '@/hooks-client/tap/tap-fault'
import { colors, PAINT, printable, printJson, say } from '../terminal'

const MAX_PLACES = 8

function tapFindings(): ConfigFinding[] {
  const fault = findNewTapFault(Date.now())
  if (!fault) return []
  const { isInstalled, message, fix } = fault
  const severity = isInstalled ? 'error' : 'warning'
  return [{ kind: 'tap-trial', severity, gate: null, message, fix, places: [], fixable: false }]
}

export function printDiagnosis(folders: string[], { json }: { json?: boolean }): void {
  const { findings: inSettings, projects, hooks, mods } = diagnose(folders, process.cwd())
  const findings = [...tapFindings(), ...inSettings]
  if (findings.some(({ severity }) => severity === 'error')) process.exitCode = 1
  if (json) {
    printJson({ findings, mods })
    return
  }
  for (const finding of findings) console.log(describe(finding))
  if (mods.length > 0) console.log(`Mods:\n${mods.map(describeMod).join('\n')}\n`)
  const tally = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity)
    return length > 0 ? [plural(length, severity)] : []
  })
  console.log(
    `Checked ${plural(hooks, 'hook')} in ${plural(projects, 'repo')}: ${tally.join(', ') || 'nothing wrong'}.`,
  )
  const { length: fixable } = findings.filter((finding) => finding.fixable)
  if (fixable > 0) say(`To mend ${fixable} of them: ${commandLine('doctor', '--fix', ...folders)}`)
  if (projects === 0) console.log('To check repos, name their folder: gatewatch doctor ~/work')
}

function describeMod({ name, events, observed }: Diagnosis['mods'][number]): string {
  const observable = events.filter((event) => event !== UNOBSERVED_EVENT)
  const states = [
    observable.length > 0 &&
      `${observable.join(', ')}: ${observed ? 'observed' : 'not observed until `gatewatch install`'}`,
    observable.length < events.length && `${UNOBSERVED_EVENT}: cannot be observed`,
  ]
  return printable(`  ${name}  ${states.filter(Boolean).join('; ') || 'no hook that decides was found'}`)
}

function describe({ kind, severity, gate, message, fix, places }: ConfigFinding): string {
  const lines = places.slice(0, MAX_PLACES).map((place) => {
    const line = `${shortPath(place.file, process.cwd())}:${place.line}`
    return gate === null && place.gate ? `${line}  ${place.gate}` : line
  })
  if (places.length > MAX_PLACES) lines.push(`and ${places.length - MAX_PLACES} more (--json lists them all)`)
  return [
    `${PAINT[severity](severity)} ${gate ? `${colors.bold(printable(gate))} ` : ''}${colors.dim(`[${kind}]`)}`,
    `  ${printable(message)}`,
    `  Fix: ${printable(fix)}`,
    ...lines.map((line) => `  ${colors.dim(printable(line))}`),
    '',
  ].join('\n')
}
