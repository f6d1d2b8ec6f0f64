import { problemRule } from '../rule'

export const entryDropped = problemRule('entry-dropped', ({ kind, fatal, event, detail }) => {
  if (kind !== 'invalid-entry' || fatal) return
  return {
    severity: 'error',
    message: `Claude Code drops this ${event} entry, so it never runs: ${detail}.`,
    fix: 'Write each group as {"hooks": [{"type": "command", "command": "..."}]}.',
  }
})
