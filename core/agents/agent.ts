import type { AgentName, Fault, Verdict } from '../vocabulary'
import type { HandlerOptions, HookInput } from '../wire/run'
import type { EventKind, ToolKind } from './kinds'

/** Events, tools and inputs are stored under their agent's own names, and read through this. */
export interface Reader {
  eventKind(event: string): EventKind
  eventsOf(...kinds: EventKind[]): string[]
  toolKind(tool: string): ToolKind
  toolsOf(kind: 'shell' | 'write' | 'subagent'): string[]
  mcpOf(tool: string): McpTool | undefined

  readInput(input: HookInput): Occasion
  /** What a gate was looking at: the command, the path, the prompt. */
  subjectOf(input: HookInput): string
  readCall(tool: string | null, toolInput: unknown): ToolCall

  // The common names are Claude Code's. What has none keeps its own.
  commonEvent(event: string): string
  /** The input with its outermost fields renamed, and their values as they were. */
  commonFields(input: HookInput): HookInput
  commonCall(call: Call): Call
}

interface Call {
  tool: string
  input: unknown
}

/** The variables that a hook was started with, as far as they were recorded. One that was not set is empty. */
export type HookVariables = Record<string, string | undefined>

/** A program that runs hooks. */
export interface Agent extends Reader {
  name: AgentName
  events: readonly string[]
  tools: readonly string[]
  /** The tool that runs a POSIX shell's commands. */
  shellTool: string
  nameMcpTool(tool: McpTool): string
  readOnlySubagents: readonly string[]
  /** The input of a call that starts a subagent, cut down to the subagent's type. Null where it names none. */
  onlySubagentType(toolInput: unknown): object | null

  /** Whether a matcher lets a hook run for a tool or a subagent of this name. */
  matches(matcher: string | null, event: string, name: string): boolean
  /** Whether a handler's condition can hold for a call of this tool, or for an edit of this file. */
  conditionFitsTool(condition: string, tool: string): boolean
  conditionFitsEdit(condition: string, file: string): boolean

  /** What the agent does with a hook's result, and whether that is what the hook meant. */
  judge(result: HookResult): Judgement
  /** Whether the reason that a blocking hook gave never reaches the model. */
  hidesReason(result: HookResult): boolean
  /** What a hook that passed said to no effect. */
  unheardIn(result: HookResult): Unheard | null
  /** How to get the effect that the hook meant, in its own terms. Backticks mark code. */
  adviceOnLostBlock(result: HookResult): string
  adviceOnUnheard(result: HookResult): string
  adviceOnNoReason: string
  /** A sentence on how a hook that crashes comes to block. */
  whyCrashBlocks: string
  /** Whether a halt before a tool keeps the call from running. */
  haltStopsCall: boolean
  /** Whether the hooks of one event run one after another, and not side by side. */
  runsInTurn: boolean
  /** Whether a handler can have a condition. */
  takesConditions: boolean
  /** What its settings count a timeout in. */
  timeoutUnit: 'seconds' | 'milliseconds'
  defaultTimeoutSeconds(event: string): number
  /** Past this, the agent passes on only a short preview of a hook's output. */
  mostInjectedChars: number
  /**
   * For advice: the input that says that a turn was already kept going, and the variable that holds the project's
   * folder, where there is one.
   */
  fieldNames: { keptGoing: string; projectDir: string | null }

  /** Where a repo's gates keep their test cases. */
  casesFolder: string
  /** The folder where the session began, as far as the input's paths tell. */
  launchDirOf(input: HookInput): string | null
  /** A path in a worktree that the agent made, as the checkout that owns it and the path within the worktree. */
  splitWorktree(path: string): { owner: string; within: string } | null
}

export interface McpTool {
  server: string
  name: string
}

/** What set a hook off. */
export interface Occasion {
  sessionId: string | null
  promptId: string | null
  callId: string | null
  /** Set only in a subagent. */
  agentId: string | null
  /** A subagent's type, or the profile that a main thread runs as. */
  agentType: string | null
  model: string | null
  tool: string | null
  toolInput: unknown
  /** The prompt, or the reply that ends a turn. */
  said: string | null
}

export interface ToolCall {
  kind: ToolKind
  subject: string
  command: string | null
  file: string | null
  url: string | null
  /** The file, address or searched folder that it reaches. */
  target: string | null
  /** The type of the subagent that it starts. */
  subagent: string | null
  /** Its input, less what the agent words afresh each time. */
  essence: object
}

/**
 * How a hook ended. Where `handler.type` is `http`, the exit code is the response's status and stdout is its body.
 * Where it is `prompt` or `agent`, stdout is the judging model's answer.
 */
export interface HookResult {
  event: string
  /** What the hook read. Without it, a rewrite is taken to fit. */
  input?: HookInput | undefined
  /** Null where the hook did not exit by itself. */
  exitCode: number | null
  stdout: string
  stderr: string
  timedOut?: boolean | undefined
  handler?: HandlerOptions | undefined
}

/** A decision or added context in a field that nothing reads, or text that nobody is shown. */
export type Unheard = 'answer' | 'text'

export interface Judgement {
  verdict: Verdict
  fault: Fault | null
  /** What the gate said, or why it failed. Null for a plain pass and for a block that gave no reason. */
  reason: string | null
  /** Characters of added context. A block's reason is not counted. */
  injectedChars: number
}
