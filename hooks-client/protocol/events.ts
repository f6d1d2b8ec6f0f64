export * from './agents/claude-code/events'
