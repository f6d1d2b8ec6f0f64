import { join, resolve } from 'node:path'
import { CLAUDE_DIR, claudeConfigDir } from '@/core/agents/claude-code/paths'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { UserError } from '@/core/user-error'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
import { isUserLevel } from '../files/home'
import { isWithin } from '../files/paths'
import { realPathOf } from '../files/read-file'
import { knownRepos } from '../repos/known-repos'
import { repoRootOf } from '../repos/repo'
import { findProjects, hasHookConfig } from '../settings/find-projects'
import { agentOf, type HookFile, type Project } from '../settings/hook-file'
import { isProjects } from '../settings/other-agents'
import { everyPluginCopy, pluginFiles } from '../settings/plugins'
import { Scanner } from '../settings/scanner'
import type { Direction } from './plan'

export interface Scope {
  configDir: string
  /** The one agent whose files were asked for, if not all. */
  agent?: AgentName
  /** The projects that were asked for. */
  dirs: string[]
  /** The files that may be rewritten, each once. */
  files: HookFile[]
  /** Every project that one of those files could reach, asked for or not. */
  projects: Project[]
  /** Whether the user's own Claude Code settings, agents, skills and plugins were asked for. */
  includesUser: boolean
  /** How many hooks of theirs are not as they would be, had they been asked for. */
  omittedHooks: number
}

/** The repos under `folders`; with none, this repo, every known one, and the user's own hooks and plugins. */
export function resolveScope(folders: string[], direction: Direction = 'install', agent?: AgentName): Scope {
  const configDir = claudeConfigDir()
  const homes = new Map<string, AgentName>([[realPathOf(configDir), DEFAULT_AGENT]])
  for (const setup of HOOK_SETUPS) homes.set(realPathOf(setup.home()), setup.agent)
  const homeOf = (folder: string) => homes.get(realPathOf(resolve(folder)))
  const repoFolders = folders.filter((folder) => !homeOf(folder))
  const isWanted = (name: AgentName) => !agent || name === agent
  const includesUserOf = (name: AgentName) =>
    isWanted(name) && (folders.length === 0 || folders.map(homeOf).includes(name))
  const includesUser = includesUserOf(DEFAULT_AGENT)
  const here = [repoRootOf(process.cwd())].filter((dir) => hasHookConfig(dir) && !isUserLevel(dir))
  const dirs = folders.length === 0 ? [...new Set([...knownRepos(), ...here])] : findProjects(repoFolders)
  if (dirs.length === 0 && folders.length > 0 && repoFolders.length === folders.length) {
    throw new UserError(`No repo or .claude folder was found under ${folders.join(', ')}.`)
  }
  const scanner = new Scanner()
  const projects = [null, ...new Set([...dirs, ...knownRepos()])].flatMap((dir) => scanner.projects(dir))
  const inUse = [...new Set(projects.flatMap(({ files }) => files))].filter(
    (file) => file.source !== 'managed' && isWanted(agentOf(file)),
  )
  // A wrapper outlasts its plugin's being switched off, and stays in the releases that an update left behind.
  const copies = direction === 'uninstall' && includesUser ? everyPluginCopy(configDir) : []
  const all = [...inUse, ...copies.flatMap(({ root, id }) => pluginFiles(root, id))]
  const ofUser = new Set(projects.flatMap(({ dir, files }) => (dir ? [] : files)))
  const ofOthers = new Set(
    projects.flatMap(({ dir, files }) =>
      dir && dirs.includes(dir) ? files.filter((file) => file.agent && isProjects(file)) : [],
    ),
  )
  const isUsers = (file: HookFile) => file.pluginRoot !== undefined || ofUser.has(file)
  const isAsked = ({ source, file }: HookFile) =>
    dirs.some((dir) =>
      source === 'project' || source === 'local'
        ? resolve(file, '..') === join(dir, CLAUDE_DIR)
        : ['agents', 'skills', 'commands'].some((folder) => isWithin(join(dir, CLAUDE_DIR, folder), file)),
    )
  const files = all.filter((file) =>
    isUsers(file) ? includesUserOf(agentOf(file)) : ofOthers.has(file) || isAsked(file),
  )
  const omitted = all
    .filter((file) => isUsers(file) && !includesUserOf(agentOf(file)))
    .flatMap(({ handlers }) => handlers)
  return {
    configDir,
    agent,
    dirs,
    files: [...new Map(files.map((file) => [realPathOf(file.file), file])).values()],
    projects,
    includesUser,
    omittedHooks: omitted.filter(({ type, wrapped }) => type === 'command' && wrapped === (direction === 'uninstall'))
      .length,
  }
}
