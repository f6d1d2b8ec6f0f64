import { mkdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { UserError } from '@/core/user-error'
import { readText } from '../files/shared-files'
import type { FileChange } from './plan'

/** Writes every file or none: with only some of them rewritten, a hook that two of them share would run twice. */
export function applyChanges(changes: FileChange[]): void {
  const written: FileChange[] = []
  for (const change of changes) {
    try {
      if ((readText(change.file) ?? '') !== change.before) throw new Error('it was edited after the diff was made')
      write(change.file, change.after)
      written.push(change)
    } catch (error) {
      const stuck = written.filter((earlier) => !putBack(earlier)).map(({ file }) => file)
      const outcome = stuck.length > 0 ? `These stay rewritten: ${stuck.join(', ')}.` : 'No settings were changed.'
      throw new UserError(`Could not write ${change.file}: ${(error as Error).message}. ${outcome}`)
    }
  }
}

/** An empty text stands for no file. */
function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true })
  if (text === '') rmSync(file)
  else writeFileAtomic.sync(file, text)
}

function putBack({ file, before }: FileChange): boolean {
  try {
    write(file, before)
    return true
  } catch {
    return false
  }
}
