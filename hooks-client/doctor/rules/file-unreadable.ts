import { basename } from 'node:path'
import { problemRule } from '../rule'

export const fileUnreadable = problemRule('file-unreadable', ({ kind, detail }, { file }) => {
  if (kind !== 'unreadable') return
  return {
    severity: 'warning',
    message: `The hooks in ${basename(file)} could not be checked: ${detail}.`,
    fix: 'Make it a plain JSON file that you can read.',
  }
})
