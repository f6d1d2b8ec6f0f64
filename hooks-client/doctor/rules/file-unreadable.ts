import { basename, extname } from 'node:path'
import { problemRule } from '../rule'

export const fileUnreadable = problemRule('file-unreadable', ({ kind, detail }, { file }) => {
  if (kind !== 'unreadable') return
  return {
    message: `The hooks in ${basename(file)} could not be checked: ${detail}.`,
    fix: /\.(?:json|toml)$/.test(file)
      ? `Make it a plain ${extname(file).slice(1).toUpperCase()} file that you can read.`
      : 'Save it as UTF-8 with LF line ends, with --- on its first line and after its last field.',
  }
})
