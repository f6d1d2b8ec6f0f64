import type { Agent } from './agent'
import { claudeCode } from './claude-code/adapter'
import { anyAgent } from './registry'

export type { Agent, Judgement, ToolCall } from './agent'
export { type Edit, partsOfCall, resultOfCall } from './call-parts'
export { crashIn } from './intent/crash'
export { type EventKind, endsTurn, isAboutCall } from './kinds'
export { ADAPTERS, adapterOf, eventOf, eventUnder, judgeRun, judgeUnder, recogniseAgent } from './registry'

/**
 * Reads every agent's names and inputs, and has the default agent's rules: for a run's own, ask `adapterOf`.
 * It holds a judge and needs Node, so browser code takes what it reads as props.
 */
export const agent: Agent = { ...claudeCode, ...anyAgent }
