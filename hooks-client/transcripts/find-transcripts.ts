import { existsSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { glob } from 'tinyglobby'
import { claudeConfigDir } from '@/core/agents/claude-code/paths'
import { UserError } from '@/core/user-error'

export interface TranscriptFile {
  path: string
  size: number
  modifiedAt: number
  createdAt: number
}

export function transcriptsDir(): string {
  return join(claudeConfigDir(), 'projects')
}

/** Null for a file that has gone: Claude Code deletes old transcripts at any time. */
export function describeFile(path: string): TranscriptFile | null {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) return null
  return { path, size: stats.size, modifiedAt: stats.mtimeMs, createdAt: stats.birthtimeMs || stats.mtimeMs }
}

/** The files named, and the `.jsonl` files in the folders named; with no paths, all of Claude Code's own. */
export async function findTranscripts(paths: string[] = []): Promise<TranscriptFile[]> {
  const missing = paths.find((path) => !existsSync(path))
  if (missing !== undefined) throw new UserError(`No such file or folder: ${missing}`)
  const roots = (paths.length > 0 ? paths : [transcriptsDir()].filter(existsSync)).map((path) => realpathSync(path))
  const found = await Promise.all(roots.map(filesUnder))
  return [...new Set(found.flat())].flatMap((path) => describeFile(path) ?? [])
}

async function filesUnder(path: string): Promise<string[]> {
  if (statSync(path).isDirectory()) return glob('**/*.jsonl', { cwd: path, absolute: true, dot: true })
  const subagents = join(path.replace(/\.jsonl$/, ''), 'subagents')
  return [path, ...(existsSync(subagents) ? await filesUnder(subagents) : [])]
}
