import type { HookSource } from '@/core/vocabulary'
import type { HandlerOptions } from '@/core/wire/run'

/** Where a file of hooks comes from. */
export interface Origin {
  source: HookSource
  /** Absolute. */
  file: string
  pluginRoot?: string
  /** `name@marketplace`. */
  pluginId?: string
  /** The name that a plugin's gates carry. */
  plugin?: string
}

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
  wrapped: boolean
  options: HandlerOptions
  statusMessage: string | null
  /** Frontmatter hooks apply only while their agent or skill is active. */
  conditional: boolean
  /** Claude Code runs the matching handlers that share this key once. */
  runKey: string
  /** Whether Claude Code drops this entry as invalid. */
  invalid: boolean
  /** The entry as written, but in exec form without its wrapper, and its place in the document. */
  entry: Record<string, unknown>
  path: DocumentPath
}

export type DocumentPath = (string | number)[]

export interface Problem {
  kind: 'unreadable' | 'syntax' | 'invalid-setting' | 'invalid-entry' | 'unknown-event' | 'misplaced-event'
  line: number
  detail: string
  /** Whether Claude Code then ignores the whole file. */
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

/** Whether `/bin/sh -c` runs the handler's command. */
export function isShellForm({ type, entry }: Handler): boolean {
  return type === 'command' && entry.args === undefined && entry.shell !== 'powershell'
}
