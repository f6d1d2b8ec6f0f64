import { basename } from 'node:path'
import { ownerOf } from '../agent-words'
import { problemRule } from '../rule'

const FIXES: Record<string, string> = {
  syntax: 'Correct the syntax at this line.',
  'misplaced-event': 'Write {"hooks": {"PreToolUse": [...]}}.',
  'invalid-entry':
    'Write each group as {"matcher": "Bash", "hooks": [{"type": "command", "command": "...", "timeout": 5}]}.',
}

export const fileDiscarded = problemRule('file-discarded', ({ fatal, kind, detail, event }, hookFile) => {
  if (!fatal) return
  const { file, text, agent } = hookFile
  const cause = kind === 'invalid-entry' && event ? `under ${event}, ${detail}` : detail
  const hasHooks = /hooks/.test(text.replaceAll('\0', ''))
  const loss = agent ? 'cannot load' : `ignores ${hasHooks ? 'every hook in' : 'all of'}`
  return {
    severity: hasHooks ? 'error' : 'warning',
    message: `${ownerOf(hookFile)} ${loss} ${basename(file)}: ${cause}.`,
    fix: (agent && kind !== 'syntax' ? undefined : FIXES[kind]) ?? 'Correct or remove that setting.',
  }
})
