import { posix } from 'node:path'
import { agent } from '@/core/agents'
import { clip } from '@/core/clip'
import { type Call, shellWrites } from './targets'

export type ActivityKind = 'tool' | 'subagent' | 'folder' | 'filetype' | 'shell-write'

const NAME_CHARS = 200
const MOST_FILES = 20

/** The files in the checkout that a call names or, for a shell command, writes; relative to its root. */
export function filesOf({ tool, input }: Call, root: string, cwd = root): string[] {
  const { file, command } = agent.readCall(tool, input)
  const paths = tool === agent.shellTool ? shellWrites(command ?? '') : file ? [file] : []
  const prefix = `${slashed(root).replace(/\/$/, '')}/`
  return paths.slice(0, MOST_FILES).flatMap((path) => {
    const absolute = /^(?:\w:)?[\\/]/.test(path) ? posix.normalize(slashed(path)) : posix.join(slashed(cwd), path)
    if (!absolute.startsWith(prefix) || absolute === prefix) return []
    const inRoot = absolute.slice(prefix.length)
    const worktree = agent.splitWorktree(`/${inRoot}`)
    return [clip((worktree?.owner === '' && worktree.within) || inRoot, NAME_CHARS)]
  })
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/')
}

/** What one call counts as. */
export function activityOf(
  { tool, input }: Call & { tool: string },
  files: readonly string[],
): [kind: ActivityKind, name: string][] {
  const activity: [ActivityKind, string][] = [['tool', tool]]
  const { subagent } = agent.readCall(tool, input)
  if (subagent) activity.push(['subagent', clip(subagent, NAME_CHARS)])
  for (const file of files) {
    if (tool === agent.shellTool) activity.push(['shell-write', file])
    else activity.push(['folder', posix.dirname(file)], ['filetype', posix.extname(file) || posix.basename(file)])
  }
  return activity
}
