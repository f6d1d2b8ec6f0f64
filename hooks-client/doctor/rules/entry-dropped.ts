import { problemRule } from '../rule'

export const entryDropped = problemRule('entry-dropped', ({ kind, fatal, detail }) => {
  if (kind !== 'invalid-entry' || fatal) return
  return {
    message: `Claude Code drops this entry, so it never runs: ${detail}.`,
    fix: detail.startsWith('"url"')
      ? 'Write the URL out in full: variables are not expanded there.'
      : 'Write each group as {"hooks": [{"type": "command", "command": "..."}]}.',
  }
})
