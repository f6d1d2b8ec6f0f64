import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { splitWorktree } from '@/core/agents/claude-code/paths'
import { gitDirOf } from './worktrees'

/** The main worktree of a folder whose `.git` is a file: a linked worktree names it, a submodule is its own. */
function mainWorktreeOf(folder: string): string {
  const gitDir = gitDirOf(folder)
  if (!existsSync(join(gitDir, 'commondir'))) return folder
  const commonDir = realpathSync.native(resolve(gitDir, readFileSync(join(gitDir, 'commondir'), 'utf8').trim()))
  // A bare repository has no main worktree, so its own folder stands for it.
  return ['.git', '.bare'].includes(basename(commonDir)) ? dirname(commonDir) : commonDir
}

/** The repo that a folder belongs to: its main worktree's real path, or the folder itself outside git or when gone. */
export function repoRootOf(dir: string): string {
  try {
    // The native call gives the letter case that is on the disk, however the folder was typed.
    const start = realpathSync.native(dir)
    for (let folder = start; ; folder = dirname(folder)) {
      const git = statSync(join(folder, '.git'), { throwIfNoEntry: false })
      if (git) return git.isDirectory() ? folder : mainWorktreeOf(folder)
      if (folder === dirname(folder)) return start
    }
  } catch {
    // Claude Code removes the worktrees that it makes, often before their runs are read.
    const owner = splitWorktree(resolve(dir))?.owner
    return owner ? repoRootOf(owner) : resolve(dir)
  }
}

/** The top of the checkout that a folder is in: a repo, or one of its worktrees. */
export function checkoutOf(dir: string): string | null {
  if (existsSync(join(dir, '.git'))) return dir
  return dir === dirname(dir) || !existsSync(dir) ? null : checkoutOf(dirname(dir))
}
