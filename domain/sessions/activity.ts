import { posix } from 'node:path'
import { clip } from '@/hooks-client/protocol/clip'
import { fileOf, textField } from '../subject'
import { startsSubagent } from '../tools'
import { type Call, shellWrites } from './targets'

export type ActivityKind = 'tool' | 'subagent' | 'folder' | 'filetype' | 'shell-write'

const NAME_CHARS = 200
const MOST_FILES = 20

/** The files in the checkout that a call names or, for a shell command, writes; relative to its root. */
export function filesOf({ tool, input }: Call, root: string, cwd = root): string[] {
  const named = fileOf(input)
  const paths = tool === 'Bash' ? shellWrites(textField(input, 'command') ?? '') : named ? [named] : []
  const prefix = `${slashed(root).replace(/\/$/, '')}/`
  return paths.slice(0, MOST_FILES).flatMap((path) => {
    const absolute = /^(?:\w:)?[\\/]/.test(path) ? posix.normalize(slashed(path)) : posix.join(slashed(cwd), path)
    if (!absolute.startsWith(prefix) || absolute === prefix) return []
    return [clip(absolute.slice(prefix.length).replace(/^\.claude\/worktrees\/[^/]+\//, ''), NAME_CHARS)]
  })
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/')
}

/** What one call counts as. */
export function activityOf({ tool, input }: Call, files: readonly string[]): [kind: ActivityKind, name: string][] {
  const activity: [ActivityKind, string][] = [['tool', tool]]
  if (startsSubagent(tool)) {
    activity.push(['subagent', clip(textField(input, 'subagent_type') ?? 'general-purpose', NAME_CHARS)])
  }
  for (const file of files) {
    if (tool === 'Bash') activity.push(['shell-write', file])
    else activity.push(['folder', posix.dirname(file)], ['filetype', posix.extname(file) || posix.basename(file)])
  }
  return activity
}
