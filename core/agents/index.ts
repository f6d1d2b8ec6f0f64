import type { Agent } from './agent'
import { claudeCode } from './claude-code/adapter'

export type { Judgement, ToolCall } from './agent'
export { crashIn } from './intent/crash'
export { type EventKind, endsTurn, isAboutCall } from './kinds'

/** The agent behind every run. It holds the judge and needs Node, so browser code takes what it reads as props. */
export const agent: Agent = claudeCode
