import { basename } from 'node:path'
import { problemRule } from '../rule'

const FIXES: Record<string, string> = {
  syntax: 'Correct the syntax at this line.',
  'misplaced-event': 'Write {"hooks": {"PreToolUse": [...]}}.',
  'invalid-entry':
    'Write each group as {"matcher": "Bash", "hooks": [{"type": "command", "command": "...", "timeout": 5}]}.',
}

export const fileDiscarded = problemRule('file-discarded', ({ fatal, kind, detail, event }, { file, text }) => {
  if (!fatal) return
  const cause = kind === 'invalid-entry' && event ? `under ${event}, ${detail}` : detail
  const hasHooks = /hooks/.test(text.replaceAll('\0', ''))
  return {
    severity: hasHooks ? 'error' : 'warning',
    message: `Claude Code ignores ${hasHooks ? 'every hook in' : 'all of'} ${basename(file)}: ${cause}.`,
    fix: FIXES[kind] ?? 'Correct or remove that setting.',
  }
})
