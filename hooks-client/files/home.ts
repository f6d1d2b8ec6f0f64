import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { CLAUDE_DIR, claudeConfigDir } from '@/core/agents/claude-code/paths'
import { realPathOf } from './read-file'

/** A path inside `~/.gatewatch`. */
export function statePath(...parts: string[]): string {
  return join(homedir(), '.gatewatch', ...parts)
}

export const spoolPath = (...parts: string[]): string => statePath('spool', ...parts)

/** Creates `~/.gatewatch`, or a folder in it, for this user alone. */
export function ensureStateDir(...parts: string[]): string {
  const dir = statePath(...parts)
  mkdirSync(dir, { recursive: true, mode: 0o700 })
  return dir
}

/** Whether a folder's `.claude` is the user's own, which applies to every project. */
export function isUserLevel(dir: string, configDir = claudeConfigDir()): boolean {
  return realPathOf(join(dir, CLAUDE_DIR)) === realPathOf(configDir)
}
