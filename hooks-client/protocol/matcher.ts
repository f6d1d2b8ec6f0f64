export * from './agents/claude-code/matcher'
