export type { Judgement } from './agents'
export * from './agents/claude-code/verdict'
