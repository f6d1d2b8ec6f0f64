import { join, resolve } from 'node:path'
import { CLAUDE_DIR, HOOK_PATHS } from '@/core/agents/claude-code/paths'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { UserError } from '@/core/user-error'
import { listFolder, realPathOf, statOrNull } from '../files/read-file'
import { isProjects, originsOf } from './other-agents'

const DEPTH_OUTSIDE_REPOS = 6
/** Enough for `packages/group/app` in a monorepo, without walking every source folder. */
const DEPTH_INSIDE_A_REPO = 3
const NOT_PROJECTS = /^(?:\..*|node_modules|vendor|venv|site-packages|Library|fixtures|__fixtures__|testdata)$/
const CONFIG_DIRS = new Set([
  CLAUDE_DIR,
  ...HOOK_SETUPS.flatMap(({ projectPlaces }) => projectPlaces.map(({ path }) => path.split('/')[0])),
])

/** Every repo at or under the folders, and every other folder there that has an agent's settings of its own. */
export function findProjects(folders: string[]): string[] {
  const found = new Set<string>()
  const visited = new Set<string>()
  const visit = (dir: string, depthLeft: number, isInRepo: boolean) => {
    if (visited.has(dir)) return
    visited.add(dir)
    const entries = listFolder(dir)
    const isRepo = entries.some(({ name }) => name === '.git')
    if (isRepo || (entries.some(({ name }) => CONFIG_DIRS.has(name)) && hasHookConfig(dir))) found.add(dir)
    const depth = isRepo ? DEPTH_INSIDE_A_REPO : depthLeft
    for (const entry of depth > 0 ? entries : []) {
      if (NOT_PROJECTS.test(entry.name)) continue
      const path = join(dir, entry.name)
      if (entry.isDirectory()) visit(path, depth - 1, isInRepo || isRepo)
      // A folder of links to repos is common. A link inside a repo, or to anything else, could lead anywhere.
      else if (entry.isSymbolicLink() && !isInRepo && !isRepo && statOrNull(join(path, '.git'))) {
        visit(realPathOf(path), 0, false)
      }
    }
  }
  for (const folder of folders) {
    if (!statOrNull(folder)?.isDirectory()) throw new UserError(`${folder} is not a folder.`)
    const root = realPathOf(resolve(folder))
    visited.delete(root)
    visit(root, DEPTH_OUTSIDE_REPOS, false)
  }
  return [...found].sort()
}

export function hasHookConfig(dir: string): boolean {
  return (
    HOOK_PATHS.some((name) => statOrNull(join(dir, CLAUDE_DIR, name))) ||
    HOOK_SETUPS.some((setup) => originsOf(setup, dir).some(isProjects))
  )
}
