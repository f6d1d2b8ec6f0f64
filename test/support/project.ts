import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratchDir, writeFiles } from './scratch'

export const SETTINGS = '.claude/settings.json'
export const LOCAL_SETTINGS = '.claude/settings.local.json'

type Entry = string | Record<string, unknown>

/** Settings with one group of handlers. A string is a command. */
export function hooksOn(event: string, entries: Entry | Entry[], matcher?: string) {
  const hooks = [entries].flat().map((entry) => ({
    type: 'command',
    ...(typeof entry === 'string' ? { command: entry } : entry),
  }))
  return { hooks: { [event]: [{ matcher, hooks }] } }
}

export function hookScript(name: string) {
  return `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`
}

/** A folder that looks like a repo, with these files. */
export function aRepo(files: Record<string, string | object> = {}, dir = scratchDir('repo')) {
  mkdirSync(join(dir, '.git'), { recursive: true })
  return writeFiles(dir, files)
}

/** Points this process at a new home, Claude Code folder and managed folder, with files under each. */
export function useHome(files: Record<string, string | object> = {}) {
  const home = writeFiles(scratchDir('home'), files)
  process.env.HOME = home
  process.env.CLAUDE_CONFIG_DIR = join(home, '.claude')
  process.env.GATEWATCH_MANAGED_SETTINGS_DIR = join(home, 'managed')
  return home
}

/** Installs a plugin in a home. The settings that enable it are the caller's. */
export function installPlugin(home: string, files: Record<string, string | object>, install: object = {}) {
  const installPath = writeFiles(join(home, '.claude/plugins/cache/market/kit/1.0.0'), files)
  const plugins = { 'kit@market': [{ scope: 'user', installPath, ...install }] }
  writeFiles(home, { '.claude/plugins/installed_plugins.json': { version: 2, plugins } })
  return { enabledPlugins: { 'kit@market': true } }
}

export function frontmatter(event: string, command: string) {
  return `---\nname: helper\ndescription: Use when: anything\nhooks:\n  ${event}:\n    - hooks:\n        - type: command\n          command: ${command}\nmodel: inherit\n---\nText.\n`
}
