import { type Agent, adapterOf, agent, crashIn, endsTurn, isAboutCall } from '@/core/agents'
import { clip } from '@/core/clip'
import type { RunFilter } from '../filter'
import type { RunDetail } from '../run'
import type { Finding } from './finding'
import type { FindingKind } from './kinds'

/** How a finding is told from its latest run, so that its fix shows what the gate itself did. */
export interface Example {
  /** Picks the runs that show it. */
  among: Pick<RunFilter, 'verdicts' | 'fault' | 'flaw' | 'tools'>
  /** With no such run there is no finding. */
  isNeeded?: true
  /** Its fix is in an agent's own terms. */
  differsByAgent?: true
  tell?(run: RunDetail, finding: Finding): Partial<Pick<Finding, 'message' | 'fix'>>
}

const QUOTED_CHARS = 200
const RELATIVE_PATH = /^[\w.][^\s$]*\//

function code(text: string): string {
  return `\`${clip(text.trim().split('\n', 1)[0] ?? '', QUOTED_CHARS).replaceAll('`', "'")}\``
}

/** Without its input, a run's text may have been kept back or have expired, and its silence proves nothing. */
function isWhole(run: RunDetail): boolean {
  return run.input !== null && !run.trimmed
}

/** No finding rests on a run of an agent that was never tried. */
function agentOf(run: RunDetail): Agent {
  return adapterOf(run.agent) ?? agent
}

function causeOf(run: RunDetail): { fix?: string } {
  const { stderr, reason, exitCode } = run
  const { line, missing } = crashIn(stderr, false) ?? {}
  if (missing && RELATIVE_PATH.test(missing)) {
    const anchor = `"$${agentOf(run).fieldNames.projectDir ?? '(git rev-parse --show-toplevel)'}"/`
    return {
      fix: `${code(missing)} could not be run. A relative path breaks once the agent changes folder: start it with ${code(anchor)}.`,
    }
  }
  if (line)
    return {
      fix: `Its stderr says ${code(line)}. ${missing ? `Put ${code(missing)} where it can be run, or correct the name.` : 'Repair that.'}`,
    }
  if (!isWhole(run) && !stderr) return {}
  if (reason && reason !== stderr.trim() && reason !== run.stdout.trim()) return { fix: reason }
  if (stderr.trim()) return { fix: `Its stderr begins ${code(stderr)}.` }
  if (exitCode === null) return { fix: 'It was killed by a signal, and its stderr is empty.' }
  const likely =
    exitCode === 1
      ? ' In a shell script, the likely cause is `set -e` or `pipefail` with a `grep` that finds nothing, or a last test that is false.'
      : ''
  return { fix: `It exited with ${exitCode}, and its stderr is empty.${likely}` }
}

/** A case shaped like the gate's own runs. */
function provingCase({ event, tool, input }: RunDetail): string {
  const kind = agent.eventKind(event)
  if (!isAboutCall(kind)) return endsTurn(kind) || kind === 'prompt' ? ', message: …' : ''
  const toolInput = input && agent.readInput(input).toolInput
  const fields = Object.keys(agent.readCall(tool, toolInput).essence)
  return `, tool: ${agent.commonCall({ tool: tool ?? '', input: toolInput }).tool}, input: { ${fields.map((field) => `${field}: …`).join(', ') || '…'} }`
}

const adviceOnUnheard: Example['tell'] = (run) =>
  run.stdout || run.stderr ? { fix: agentOf(run).adviceOnUnheard({ ...run, input: undefined }) } : {}

export const EXAMPLES: Partial<Record<FindingKind, Example>> = {
  broken: { among: { verdicts: ['error'] }, tell: (run, { fix }) => (fix.includes('`timeout`') ? {} : causeOf(run)) },
  'crash-block': {
    among: { fault: 'crash-block' },
    tell(run, { message }) {
      const onlyAnsweredBadly = run.exitCode === 0 && isWhole(run) && !crashIn(run.stderr, false)
      return {
        ...causeOf(run),
        message: onlyAnsweredBadly ? message.replace('it crashed', 'its answer could not be used') : message,
      }
    },
  },
  'crash-pass': {
    among: { fault: 'crash-pass' },
    tell(run, { message }) {
      const missing = crashIn(run.stderr, false)?.missing
      return { ...causeOf(run), message: missing ? `${message} It could not run ${code(missing)}.` : message }
    },
  },
  'lost-block': {
    among: { fault: 'lost-block' },
    differsByAgent: true,
    tell(run) {
      // An answer that would have blocked, and did not, came from the background.
      const result = { ...run, input: undefined }
      const own = agentOf(run)
      const handler = { async: own.judge(result).verdict === 'block' }
      return run.stdout || run.stderr || isWhole(run) ? { fix: own.adviceOnLostBlock({ ...result, handler }) } : {}
    },
  },
  'misplaced-answer': { among: { flaw: 'misplaced-answer' }, differsByAgent: true, tell: adviceOnUnheard },
  'unseen-text': { among: { flaw: 'unseen-text' }, differsByAgent: true, tell: adviceOnUnheard },
  // Approving every read is what some gates are for.
  'approves-all': {
    among: { verdicts: ['allow'], tools: [...agent.toolsOf('shell'), ...agent.toolsOf('write')] },
    isNeeded: true,
  },
  'never-fired': {
    among: { verdicts: ['pass'] },
    tell: (run, { fix }) => ({
      fix: `${fix} For example: ${code(`- { must-block: what it is for${provingCase(run)} }`)}`,
    }),
  },
}
