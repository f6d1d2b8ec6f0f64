import { join } from 'node:path'
import {
  CLAUDE_DIR,
  claudeConfigDir,
  LOCAL_SETTINGS_FILE,
  managedSettingsDir,
  SETTINGS_FILE,
} from '@/core/agents/claude-code/paths'
import type { HookSetup } from '@/core/agents/hook-setup'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { memoize } from '@/core/memoize'
import { DEFAULT_AGENT, type HookSource } from '@/core/vocabulary'
import { isUserLevel } from '../files/home'
import { listFolder } from '../files/read-file'
import { repoRootOf } from '../repos/repo'
import type { HookFile, Project } from './hook-file'
import { originsOf, otherProject } from './other-agents'
import { pluginFiles, runningPlugins } from './plugins'
import { frontmatterFiles } from './read-frontmatter'
import { readJsonHooks } from './read-json-hooks'
import { type OtherFile, readOtherHooks } from './read-other-hooks'

/** Reads projects, and each file that they share only once. Make a new one to see changes. */
export class Scanner {
  private readonly settingsFile = memoize((source: HookSource, file: string) => readJsonHooks({ source, file }))
  private readonly pluginFiles = memoize(pluginFiles)
  private readonly frontmatterFiles = memoize((root: string) => frontmatterFiles(root))
  private readonly otherFiles = new Map<string, OtherFile | null>()

  constructor(private readonly configDir = claudeConfigDir()) {}

  /** Claude Code's, and then that of each other agent which has a file here. */
  projects(dir: string | null): Project[] {
    const others = HOOK_SETUPS.map((setup) => this.projectOf(setup, dir))
    return [this.project(dir), ...others.filter(({ files }) => files.length > 0)]
  }

  projectOf(setup: HookSetup, dir: string | null): Project {
    const files = originsOf(setup, dir).flatMap((origin) => {
      if (!this.otherFiles.has(origin.file)) this.otherFiles.set(origin.file, readOtherHooks(origin, setup))
      return this.otherFiles.get(origin.file) ?? []
    })
    return otherProject(setup, dir, files)
  }

  /** Claude Code's. */
  project(dir: string | null): Project {
    // A session that starts in the home folder has the user's settings, and not a second copy of them.
    const own = dir && !isUserLevel(dir, this.configDir) ? [join(dir, CLAUDE_DIR)] : []
    // Local settings reach a session in a subfolder or a worktree; the shared ones do not.
    const localDirs = dir ? [...new Set([repoRootOf(dir), dir])] : []
    const settings = [
      this.settingsFile('user', join(this.configDir, SETTINGS_FILE)),
      ...own.map((folder) => this.settingsFile('project', join(folder, SETTINGS_FILE))),
      ...localDirs.map((folder) => this.settingsFile('local', join(folder, CLAUDE_DIR, LOCAL_SETTINGS_FILE))),
      ...managedSettingsPaths().map((file) => this.settingsFile('managed', file)),
    ].filter((file) => file !== null)
    const enabled = Object.entries(merged(settings, 'enabledPlugins')).flatMap(([id, isOn]) => (isOn ? [id] : []))
    const files = [
      ...settings,
      ...runningPlugins(enabled, this.configDir, localDirs).flatMap(({ root, id }) => this.pluginFiles(root, id)),
      ...[this.configDir, ...own].flatMap((root) => this.frontmatterFiles(root)),
    ]
    const disabledBy = findOffSwitch(settings)
    const managedRun = !(disabledBy?.key === 'disableAllHooks' && disabledBy.file.source === 'managed')
    const handlers = files
      .filter(({ discarded, source }) => !discarded && (!disabledBy || (source === 'managed' && managedRun)))
      .flatMap((file) => file.handlers.filter(({ invalid }) => !invalid))
    const env = Object.entries(merged(settings, 'env')).filter(([, value]) => typeof value !== 'object')
    return {
      agent: DEFAULT_AGENT,
      dir,
      files,
      handlers,
      disabledBy,
      env: Object.fromEntries(env.map(([name, value]) => [name, `${value}`])),
    }
  }
}

function managedSettingsPaths(): string[] {
  const dir = managedSettingsDir()
  const dropIns = listFolder(join(dir, 'managed-settings.d')).filter(({ name }) => /^[^.].*\.json$/.test(name))
  return [join(dir, 'managed-settings.json'), ...dropIns.map(({ name }) => join(dir, 'managed-settings.d', name))]
}

function merged(settings: HookFile[], key: 'env' | 'enabledPlugins'): Record<string, unknown> {
  return Object.assign({}, ...settings.map(({ switches }) => switches[key]))
}

/** The strongest file decides, except that a repo's shared settings cannot switch back on what the user switched off. */
function findOffSwitch(settings: HookFile[]): Project['disabledBy'] {
  const file = settings.findLast(
    ({ source, switches }) => switches.disableAllHooks || (switches.disableAllHooks === false && source !== 'project'),
  )
  if (file?.switches.disableAllHooks) return { file, key: 'disableAllHooks' }
  const policy = settings.find(({ source, switches }) => source === 'managed' && switches.allowManagedHooksOnly)
  return policy ? { file: policy, key: 'allowManagedHooksOnly' } : null
}
