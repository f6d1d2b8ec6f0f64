import type { AgentName } from '../vocabulary'
import type { HookInput } from '../wire/run'
import type { Agent, Call, HookResult, Reader } from './agent'
import { claudeCode } from './claude-code/adapter'
import type { HookEvent } from './claude-code/events'
import type { Meant } from './intent/decision'
import { type Effect, judgementOf, misplacedIn, type Reading, SILENT_PASS, unheardIn } from './intent/faults'

// The other agents modelled their hooks on Claude Code's, so its names are the common ones: an adapter translates an
// input into them, and has only its own rules to state.

type Translation = Pick<Reader, 'commonEvent' | 'commonFields' | 'commonCall'>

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

/** A record with some of its fields under other names. */
export function renamed<Fields>(record: Fields, names: Record<string, string>): Fields {
  if (typeof record !== 'object' || record === null) return record
  const entries = Object.entries(record).map(([key, value]) => [Object.hasOwn(names, key) ? names[key] : key, value])
  return Object.fromEntries(entries)
}

type OwnParts = 'recognises' | 'shellTool' | 'matches' | 'fieldNames' | 'adviceOnNoReason'

interface Definition extends Pick<Agent, OwnParts>, Partial<Omit<Agent, OwnParts>> {
  name: AgentName
  /** Each of its events, with the common name where there is one. */
  commonEvents: Record<string, HookEvent | null>
  /** Each of its built-in tools, with the common name. */
  commonTools: Record<string, string>
  commonFields(input: HookInput): HookInput
  /** A tool's input under the common names of fields. `tool` is the common name already. */
  commonToolInput(call: Call): unknown
  timeoutSeconds: number
  /** How it reads a hook's output. */
  read(result: HookResult): Reading
  effectOf(result: HookResult, reading: Reading): Effect
  /** The output that gives a decision on an event, or null where the event takes no such decision. */
  answerFor(event: string, decision: Meant['decision']): object | null
  /** Why a refusal was lost, where more can be said than how to give one. */
  whyLost(result: HookResult, reading: Reading): string | null
}

export function defineAgent(definition: Definition): Agent {
  const { commonEvents, commonTools, commonFields, commonToolInput, timeoutSeconds, ...rest } = definition
  const { read, effectOf, answerFor, whyLost, ...own } = rest
  const [events, tools] = [new Map(Object.entries(commonEvents)), new Map(Object.entries(commonTools))]
  const translation: Translation = {
    commonEvent: (event) => events.get(event) ?? event,
    commonFields,
    commonCall({ tool: name, input }) {
      const mcp = own.mcpOf?.(name)
      const tool = mcp ? claudeCode.nameMcpTool(mcp) : (tools.get(name) ?? name)
      return { tool, input: commonToolInput({ tool, input }) }
    },
  }
  const toPrint = (event: string, decision: Meant['decision']) => {
    const answer = answerFor(event, decision)
    return answer && `\`${JSON.stringify(answer)}\``
  }
  return {
    ...readerOf(translation, [...events.keys()], [...tools.keys()]),
    events: [...events.keys()],
    tools: [...tools.keys()],
    nameEvent: () => null,
    nameMcpTool: claudeCode.nameMcpTool,
    readOnlySubagents: [],
    onlySubagentType: () => null,
    // None of them knows a handler's `if`.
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
    defaultTimeoutSeconds: () => timeoutSeconds,
    mostInjectedChars: Number.POSITIVE_INFINITY,
    casesFolder: claudeCode.casesFolder,
    launchDirOf: ({ cwd }) => (typeof cwd === 'string' && cwd) || null,
    splitWorktree: () => null,
    ...own,
  }
}
