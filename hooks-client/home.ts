import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/** A path inside `~/.gatewatch`. */
export function statePath(...parts: string[]): string {
  return join(homedir(), '.gatewatch', ...parts)
}

/** Creates `~/.gatewatch`, or a folder in it, for this user alone. */
export function ensureStateDir(...parts: string[]): string {
  const dir = statePath(...parts)
  mkdirSync(dir, { recursive: true, mode: 0o700 })
  return dir
}

/** Claude Code's own folder. */
export function claudeConfigDir(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude')
}
