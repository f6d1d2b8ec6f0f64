import type { Agent, HookResult, Reader } from './agent'
import { claudeCode } from './claude-code/adapter'
import { type Dialect, type Translation, translationOf } from './dialect'
import type { Meant } from './intent/decision'
import { type Effect, judgementOf, misplacedIn, type Reading, SILENT_PASS, unheardIn } from './intent/faults'

/** Reads inputs that `translation` puts into the common names. */
export function readerOf(translation: Translation, events: readonly string[], tools: readonly string[]): Reader {
  const { commonEvent, commonFields, commonCall } = translation
  const eventKind: Reader['eventKind'] = (event) => claudeCode.eventKind(commonEvent(event))
  const toolKind: Reader['toolKind'] = (tool) => claudeCode.toolKind(commonCall({ tool, input: null }).tool)
  const readCall: Reader['readCall'] = (tool, input) => {
    const call = commonCall({ tool: tool ?? '', input })
    return claudeCode.readCall(call.tool, call.input)
  }
  return {
    ...translation,
    eventKind,
    eventsOf: (...kinds) => events.filter((event) => kinds.includes(eventKind(event))),
    toolKind,
    toolsOf: (kind) => tools.filter((tool) => toolKind(tool) === kind),
    mcpOf: (tool) => claudeCode.mcpOf(commonCall({ tool, input: null }).tool),
    readInput: (input) => claudeCode.readInput(commonFields(input)),
    readCall,
    subjectOf(input) {
      const common = commonFields(input)
      const { tool, toolInput } = claudeCode.readInput(common)
      return toolInput ? readCall(tool, toolInput).subject : claudeCode.subjectOf(common)
    },
  }
}

type OwnParts = 'shellTool' | 'matches' | 'fieldNames' | 'adviceOnNoReason' | 'whyCrashBlocks'

interface Definition extends Pick<Agent, OwnParts>, Partial<Omit<Agent, OwnParts | 'name'>> {
  timeoutSeconds: number
  /** How it reads a hook's output. */
  read(result: HookResult): Reading
  effectOf(result: HookResult, reading: Reading): Effect
  /** The output that gives a decision on an event, or null where the event takes no such decision. */
  answerFor(event: string, decision: Meant['decision']): object | null
  /** Why a refusal was lost, where more can be said than how to give one. */
  whyLost(result: HookResult, reading: Reading): string | null
}

export function defineAgent(dialect: Dialect, definition: Definition): Agent {
  const { timeoutSeconds, read, effectOf, answerFor, whyLost, ...own } = definition
  const [events, tools] = [Object.keys(dialect.commonEvents), Object.keys(dialect.commonTools)]
  const toPrint = (event: string, decision: Meant['decision']) => {
    const answer = answerFor(event, decision)
    return answer && `\`${JSON.stringify(answer)}\``
  }
  return {
    ...readerOf(translationOf(dialect), events, tools),
    name: dialect.name,
    events,
    tools,
    nameMcpTool: claudeCode.nameMcpTool,
    readOnlySubagents: [],
    onlySubagentType: () => null,
    runsInTurn: false,
    takesConditions: false,
    conditionFitsTool: () => true,
    conditionFitsEdit: () => true,
    judge(result) {
      if (result.exitCode === 0 && !result.stdout && !result.stderr && !result.timedOut) return SILENT_PASS
      const reading = read(result)
      return judgementOf(result, reading, result.timedOut ? { verdict: 'timeout' } : effectOf(result, reading))
    },
    hidesReason: () => false,
    unheardIn: (result) => unheardIn(result, read(result)),
    adviceOnLostBlock(result) {
      const answer = toPrint(result.event, 'deny')
      if (!answer)
        return `No hook can block on ${result.event}. Move the check to an event that comes before the action.`
      if (result.exitCode === null) {
        return 'It was killed before it ended, and its answer was dropped. Make it exit once it has answered.'
      }
      const why = whyLost(result, read(result))
      return `${why ? `${why} ` : ''}Print ${answer} to stdout and nothing else, and exit with 0.`
    },
    adviceOnUnheard(result) {
      const meant = misplacedIn(read(result))
      const answer = meant && toPrint(result.event, meant.decision)
      if (answer) return `Print ${answer}.`
      if (meant?.decision === 'ask') return `No hook can ask on ${result.event} here. Deny, and say whom to ask.`
      const context = toPrint(result.event, 'context')
      return context
        ? `To tell the agent, print ${context}.`
        : `Nothing that is printed on ${result.event} reaches the agent.`
    },
    haltStopsCall: true,
    timeoutUnit: 'seconds',
    defaultTimeoutSeconds: () => timeoutSeconds,
    mostInjectedChars: Number.POSITIVE_INFINITY,
    casesFolder: claudeCode.casesFolder,
    launchDirOf: ({ cwd }) => (typeof cwd === 'string' && cwd) || null,
    splitWorktree: () => null,
    ...own,
  }
}
