import { homedir } from 'node:os'
import { join } from 'node:path'

/** In a project, and in the home folder for what applies to every project. */
export const CLAUDE_DIR = '.claude'
export const SETTINGS_FILE = 'settings.json'
export const LOCAL_SETTINGS_FILE = 'settings.local.json'
export const SCRIPTS_DIR = `${CLAUDE_DIR}/hooks`
export const CASES_DIR = `${CLAUDE_DIR}/gates`
/** What in `CLAUDE_DIR` may declare hooks, or be meant to. */
export const HOOK_PATHS = [SETTINGS_FILE, LOCAL_SETTINGS_FILE, 'hooks.json', 'hooks', 'agents', 'skills', 'commands']
export const PLUGIN_DIR = '.claude-plugin'

export function claudeConfigDir(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), CLAUDE_DIR)
}

export function managedSettingsDir(): string {
  const system = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
  return process.env.GATEWATCH_MANAGED_SETTINGS_DIR || system
}

export function splitWorktree(path: string): { owner: string; within: string } | null {
  const found = /[\\/]\.claude[\\/]worktrees[\\/][^\\/]*[\\/]?/.exec(path)
  return found && { owner: path.slice(0, found.index), within: path.slice(found.index + found[0].length) }
}
