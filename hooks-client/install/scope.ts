import { resolve } from 'node:path'
import { CLAUDE_DIR, claudeConfigDir } from '@/core/agents/claude-code/paths'
import { UserError } from '@/core/user-error'
import { realPathOf } from '../files/read-file'
import { knownRepos } from '../repos/known-repos'
import { findProjects } from '../settings/find-projects'
import type { HookFile } from '../settings/hook-file'
import { type Project, Scanner } from '../settings/scanner'

export interface Scope {
  /** The projects that were asked for. */
  dirs: string[]
  /** The settings files that may be rewritten, each once. */
  files: HookFile[]
  /** Every project that one of those files could reach, asked for or not. */
  projects: Project[]
  /** Whether the user's own settings have hooks and were not asked for. */
  omitsUserHooks: boolean
}

/** The repos under `folders`; with none, every known repo and the user's own settings. */
export function resolveScope(folders: string[]): Scope {
  const repoFolders = folders.filter((folder) => realPathOf(resolve(folder)) !== realPathOf(claudeConfigDir()))
  const includesUser = folders.length === 0 || repoFolders.length < folders.length
  const dirs = folders.length === 0 ? knownRepos() : findProjects(repoFolders)
  if (dirs.length === 0 && !includesUser) {
    throw new UserError(`No repo or .claude folder was found under ${folders.join(', ')}.`)
  }
  const scanner = new Scanner()
  const projects = [null, ...new Set([...dirs, ...knownRepos()])].map((dir) => scanner.project(dir))
  const asked = new Set(dirs.map((dir) => resolve(dir, CLAUDE_DIR)))
  const all = projects.flatMap(({ files }) => files)
  const files = all.filter(({ source, file }) =>
    source === 'user' ? includesUser : (source === 'project' || source === 'local') && asked.has(resolve(file, '..')),
  )
  return {
    dirs,
    files: [...new Map([...new Set(files)].map((file) => [realPathOf(file.file), file])).values()],
    projects,
    omitsUserHooks: !includesUser && all.some(({ source, handlers }) => source === 'user' && handlers.length > 0),
  }
}
