import { dirname, join, resolve } from 'node:path'
import { listFolder, readSmallFile } from '../files/read-file'

/** The one line of a file in which git names a folder. Undefined where there is no such file. */
function pointerIn(file: string): string | undefined {
  return readSmallFile(file, 4096)
    ?.toString()
    .replace(/^gitdir: /, '')
    .trim()
}

/** The folder that holds a checkout's index: `.git`, or where a worktree's `.git` file points. */
export function gitDirOf(root: string): string {
  return resolve(root, pointerIn(join(root, '.git')) ?? '.git')
}

/** The folders of a repo's linked worktrees. */
export function linkedWorktrees(root: string): string[] {
  const folder = join(root, '.git', 'worktrees')
  return listFolder(folder).flatMap(({ name }) => {
    const pointer = pointerIn(join(folder, name, 'gitdir'))
    return pointer ? [dirname(resolve(folder, name, pointer))] : []
  })
}
