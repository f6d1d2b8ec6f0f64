import type { OtherAgent } from '@/core/agents/hook-setup'
import { type AgentName, DEFAULT_AGENT, type HookSource } from '@/core/vocabulary'
import type { HandlerOptions } from '@/core/wire/run'

/** Where a file of hooks comes from. */
export interface Origin {
  /** Whose file it is, unless Claude Code's. */
  agent?: OtherAgent
  allowsComments?: true
  source: HookSource
  /** Absolute. */
  file: string
  pluginRoot?: string
  /** `name@marketplace`. */
  pluginId?: string
  /** The name that a plugin's gates carry. */
  plugin?: string
}

export const agentOf = ({ agent }: Origin): AgentName => agent ?? DEFAULT_AGENT

export interface Handler extends Origin {
  line: number
  event: string
  matcher: string | null
  type: string
  /**
   * Unwrapped and unexpanded, as transcripts show it: the command and any `args` joined by spaces, a prompt hook's
   * prompt, an http hook's URL. A plugin's is headed by its name (`pluginCommand`).
   */
  command: string
  /** The key that holds it in the file, unless `command`. `entry` has it under `command` all the same. */
  commandKey?: string
  wrapped: boolean
  options: HandlerOptions
  statusMessage: string | null
  /** Frontmatter hooks apply only while their agent or skill is active. */
  conditional: boolean
  /** Its agent runs the matching handlers that share this key once. */
  runKey: string
  /** Whether its agent drops this entry as invalid. */
  invalid: boolean
  /** The entry as written, but in exec form without its wrapper, and its place in the document. */
  entry: Record<string, unknown>
  path: DocumentPath
}

export type DocumentPath = (string | number)[]

export function valueAt(document: unknown, path: DocumentPath): unknown {
  return path.reduce((parent, step) => Object(parent)[step], document)
}

export interface Problem {
  kind: 'unreadable' | 'syntax' | 'invalid-setting' | 'invalid-entry' | 'unknown-event' | 'misplaced-event'
  line: number
  detail: string
  /** Whether its agent then ignores the whole file. */
  fatal: boolean
  event?: string
  command?: string
}

/** The settings beside `hooks` that decide which hooks run, and how. */
interface Switches {
  env?: Record<string, unknown>
  disableAllHooks?: boolean
  allowManagedHooksOnly?: boolean
  enabledPlugins?: Record<string, unknown>
}

export interface HookFile extends Origin {
  /** With its byte order mark, if it has one. */
  text: string
  handlers: Handler[]
  problems: Problem[]
  discarded: boolean
  switches: Switches
  lineOf(path: DocumentPath): number
}

/** Why an agent skips one valid hook: it was switched off, was never trusted, or has changed since it was. */
export type Stop = 'disabled' | 'untrusted' | 'changed'

/** Everything that decides which hooks one agent runs in a session that starts in `dir`. */
export interface Project {
  agent: AgentName
  /** Null for the hooks that apply outside any project. */
  dir: string | null
  /** Settings come first, from the weakest to the strongest. */
  files: HookFile[]
  /** The handlers that the agent would run. */
  handlers: Handler[]
  /** The setting that turns hooks off, if any. */
  disabledBy: { file: HookFile; key: string } | null
  stops?: Map<Handler, Stop>
  /** Gemini's list of disabled hooks. */
  disabledNames?: string[]
  env: Record<string, string>
}

/** Whether a POSIX shell runs the handler's command. */
export function isShellForm({ type, entry }: Handler): boolean {
  return type === 'command' && entry.args === undefined && entry.shell !== 'powershell'
}
