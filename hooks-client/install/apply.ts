import { readFileSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { UserError } from '@/core/user-error'
import type { FileChange } from './plan'

/** Writes every file or none: with only some of them rewritten, a hook that two of them share would run twice. */
export function applyChanges(changes: FileChange[]): void {
  const written: FileChange[] = []
  for (const change of changes) {
    try {
      if (readFileSync(change.file, 'utf8') !== change.before) throw new Error('it was edited after the diff was made')
      writeFileAtomic.sync(change.file, change.after)
      written.push(change)
    } catch (error) {
      const stuck = written.filter((earlier) => !putBack(earlier)).map(({ file }) => file)
      const outcome = stuck.length > 0 ? `These stay rewritten: ${stuck.join(', ')}.` : 'No settings were changed.'
      throw new UserError(`Could not write ${change.file}: ${(error as Error).message}. ${outcome}`)
    }
  }
}

function putBack({ file, before }: FileChange): boolean {
  try {
    writeFileAtomic.sync(file, before)
    return true
  } catch {
    return false
  }
}
