import type { ListedFinding } from '@/domain/findings/finding'
import { messageAlone, whereWords } from '@/domain/findings/finding-words'
import { stepLabel } from '@/domain/next-step'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import { colors, indented, oneLine, PAINT, printable, printJson } from '../terminal'
import { FLAG_COLUMNS, GATE_COLUMNS, RUN_COLUMNS } from './columns'
import type { BlocksQuestion, FindingsQuestion, FlagsQuestion, GatesQuestion } from './questions'
import { readBlocks, readFindings, readFlags, readGates, readTask } from './reads'
import { type Column, formatTable } from './table'

type Output = { json?: boolean }

/** Only rows go to stdout, so that a pipe counts what was found. */
function printTable<Row>(columns: Column<Row>[], rows: Row[], ifNone: string): void {
  if (rows.length === 0) console.error(ifNone)
  else console.log(formatTable(columns, rows, process.stdout.columns || undefined))
}

export async function printGates(options: GatesQuestion & Output): Promise<void> {
  const reply = await readGates(requireDestination(), options)
  if (options.json) return printJson(reply)
  printTable(
    GATE_COLUMNS,
    reply.gates,
    'No gate matches in this range. `gatewatch status` says whether data is flowing.',
  )
}

/** A finding is sentences, which a table would cut. */
function describeFinding(finding: ListedFinding): string {
  const { severity, gate, kind, message, fix, command, dismissal } = finding
  const lines = [`${messageAlone(message)} ${whereWords(finding)}`.trim(), `Fix: ${fix}`]
  if (command) lines.push(`${stepLabel(command)}: ${command.line}`, `  ${command.does}`)
  if (dismissal) lines.push(`Dismissed: ${dismissal.reason}`)
  const heading = [PAINT[severity](severity), gate && colors.bold(oneLine(gate)), colors.dim(`[${oneLine(kind)}]`)]
  return `${heading.filter(Boolean).join(' ')}\n${indented(lines.join('\n'), 2)}`
}

export async function printFindings(options: FindingsQuestion & Output): Promise<void> {
  const reply = await readFindings(requireDestination(), options)
  if (options.json) printJson(reply)
  else if (reply.findings.length > 0) console.log(reply.findings.map(describeFinding).join('\n\n'))
  else console.error(`No ${options.dismissed ? 'dismissed' : 'open'} finding matches in this range.`)
}

export async function printBlocks(options: BlocksQuestion & Output): Promise<void> {
  const reply = await readBlocks(requireDestination(), options)
  if (options.json) return printJson(reply)
  printTable(RUN_COLUMNS, reply.runs, 'No recorded run matches in this range.')
  if (reply.next) console.error('There are older ones: raise --limit.')
}

export async function printFlags(id: number | undefined, options: FlagsQuestion & Output): Promise<void> {
  const server = requireDestination()
  if (id !== undefined) {
    const task = await readTask(server, id)
    if (options.json) printJson({ ...(await callApi<object>(server, `/api/v1/flags/${id}`)), task })
    else process.stdout.write(printable(task))
    return
  }
  const reply = await readFlags(server, options)
  if (options.json) return printJson(reply)
  const { status = 'open' } = options
  printTable(FLAG_COLUMNS, reply.flags, `No ${status === 'all' ? '' : `${status} `}flag matches.`)
  if (reply.flags[0]) console.error(`\`gatewatch flags ${reply.flags[0].id}\` prints one as a task for an agent.`)
}
