import { ownerOf } from '../agent-words'
import { problemRule } from '../rule'

export const entryDropped = problemRule('entry-dropped', ({ kind, fatal, detail }, file) => {
  if (kind !== 'invalid-entry' || fatal) return
  return {
    message: `${ownerOf(file)} drops this entry, so it never runs: ${detail}.`,
    fix:
      file.agent === 'copilot'
        ? 'Write each hook as {"type": "command", "bash": "..."}.'
        : detail.startsWith('"url"')
          ? 'Write the URL out in full: variables are not expanded there.'
          : 'Write each group as {"hooks": [{"type": "command", "command": "..."}]}.',
  }
})
