import type { z } from 'zod'
import type { AgentName, HookSource } from '../vocabulary'

export type OtherAgent = Exclude<AgentName, 'claude-code'>

export interface HookPlace {
  source: HookSource
  /** A file, or a folder of JSON files. */
  path: string
  isFolder?: true
  allowsComments?: true
}

/** Where an agent other than Claude Code keeps its hooks, and what it accepts there. */
export interface HookSetup {
  agent: OtherAgent
  /** The variables that move its files. */
  variables: string[]
  home(): string
  /** Those that apply to every project. */
  sharedPlaces(): HookPlace[]
  /** Relative to a project. */
  projectPlaces: HookPlace[]
  /** The variables that hold the project's folder in a hook. */
  projectVariables: string[]

  /** What the whole of a file must be, or none of its hooks runs. */
  fileSchema(file: string): z.ZodType
  handlerSchema: z.ZodType
  /** Whether one invalid entry costs the whole file. */
  isStrict: boolean
  /** Whether a handler may stand outside a group. */
  isFlat: boolean
  /** Keys among the events that are not events. */
  otherKeys: string[]
  /** The keys that may hold a shell command. The first that an entry has is run. */
  commandKeys: string[]
  /** In seconds. */
  timeoutOf(entry: Record<string, unknown>): unknown
  /** The setting that turns hooks off, the value that does so, and whether it reaches only the file that has it. */
  offSwitch: { path: string[]; value: boolean; isLocal?: true }
}
