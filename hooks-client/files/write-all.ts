import { accessSync, constants, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { attempt } from 'es-toolkit'
import writeFileAtomic from 'write-file-atomic'
import { UserError } from '@/core/user-error'
import { statOrNull } from './read-file'
import { unlessGone } from './shared-files'

export interface Contents {
  bytes: Buffer
  /** Without one, a file keeps the permissions that it has. */
  mode?: number
}

/** Null stands for no file. */
export interface FileWrite {
  file: string
  before: Contents | null
  after: Contents | null
}

export function contentsOf(file: string): Required<Contents> | null {
  const stats = statOrNull(file)
  if (stats && !stats.isFile()) throw new UserError(`${file} is not a regular file.`)
  return stats && { bytes: readFileSync(file), mode: stats.mode & 0o777 }
}

export const textContents = (text: string): Contents => ({ bytes: Buffer.from(text) })

/** Writes every file, in order, or none. */
export function writeAll(writes: FileWrite[]): void {
  const written: FileWrite[] = []
  const madeFolders: string[] = []
  for (const write of writes) {
    try {
      const now = unlessGone(() => readFileSync(write.file))
      // Through a link, an earlier write may have reached this very file.
      const isExpected = [write.before, write.after].some((each) => (now ?? EMPTY).equals(each?.bytes ?? EMPTY))
      if (!isExpected) throw new Error('it was edited after the diff was made')
      // A file is replaced by renaming, which its own permissions would not stop.
      if (now) accessSync(write.file, constants.W_OK)
      madeFolders.push(...[mkdirSync(dirname(write.file), { recursive: true }) ?? []].flat())
      put(write.file, write.after)
      written.push(write)
    } catch (error) {
      const stuck = written.toReversed().flatMap(({ file, before }) => {
        const [failure] = attempt(() => put(file, before))
        return failure ? file : []
      })
      if (stuck.length === 0) for (const folder of madeFolders) rmSync(folder, { recursive: true, force: true })
      const outcome = stuck.length > 0 ? `These stay rewritten: ${stuck.join(', ')}.` : 'No file was changed.'
      throw new UserError(`Could not write ${write.file}: ${(error as Error).message}. ${outcome}`)
    }
  }
}

const EMPTY = Buffer.alloc(0)

function put(file: string, contents: Contents | null): void {
  if (contents) writeFileAtomic.sync(file, contents.bytes, { mode: contents.mode })
  else rmSync(file, { force: true })
}
