import { textContents, writeAll } from '../files/write-all'
import type { FileChange } from './plan'

/** Writes every file or none: with only some of them rewritten, a hook that two of them share would run twice. */
export function applyChanges(changes: FileChange[]): void {
  // An empty text stands for no file.
  const contents = (text: string) => (text === '' ? null : textContents(text))
  writeAll(changes.map(({ file, before, after }) => ({ file, before: contents(before), after: contents(after) })))
}
