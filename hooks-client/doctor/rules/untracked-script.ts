import { basename } from 'node:path'
import { shortPath } from '../../files/paths'
import { textInGit } from '../git-index'
import { gateRule } from '../rule'

export const untrackedScript = gateRule('untracked-script', ({ handler, code }, { project, gitMode }) => {
  if (handler.source !== 'project' || !gitMode(handler.file)) return
  const script = code.scripts.find(
    ({ path, text }) => text !== null && !/\/(?:node_modules|\.?venv)\//.test(path) && gitMode(path) === null,
  )
  // A hook that was only just added to the file is no more in git than its script.
  if (!script || !project.dir || !textInGit(project.dir, handler.file)?.includes(basename(script.path))) return
  const isBuilt = /\/(?:dist|build|target|out)\//.test(shortPath(script.path, project.dir).replace(/^/, '/'))
  return {
    severity: isBuilt ? 'note' : 'warning',
    message: `The hook is in git but ${shortPath(script.path, project.dir)} is not, so a new clone or worktree lacks it.`,
    fix: isBuilt ? 'Build it in each new checkout.' : 'Commit the script.',
  }
})
