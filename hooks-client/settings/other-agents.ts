import { join } from 'node:path'
import { uniqBy } from 'es-toolkit'
import { copilotSetup } from '@/core/agents/copilot/hook-files'
import { couldExpandTo, DISABLED_LIST } from '@/core/agents/gemini/hook-files'
import type { HookPlace, HookSetup } from '@/core/agents/hook-setup'
import type { AgentName } from '@/core/vocabulary'
import { listFolder, realPathOf, statOrNull } from '../files/read-file'
import { codexStops } from './codex-trust'
import { agentOf, type Handler, type Origin, type Project, type Stop, valueAt } from './hook-file'
import type { OtherFile } from './read-other-hooks'

const MAX_FOLDER_DEPTH = 4

function originsAt({ path, isFolder, ...place }: HookPlace, { agent }: HookSetup): Origin[] {
  const files = isFolder ? jsonFilesIn(path, MAX_FOLDER_DEPTH) : [path].filter(statOrNull)
  return files.map((file) => ({ ...place, file, agent }))
}

function jsonFilesIn(folder: string, depth: number): string[] {
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return []
    if (entry.isDirectory()) return depth > 0 ? jsonFilesIn(path, depth - 1) : []
    return entry.name.endsWith('.json') ? [path] : []
  })
}

/** The files that an agent reads in `dir`, the weakest first. In the home folder, the user's are not the project's too. */
export function originsOf(setup: HookSetup, dir: string | null): Origin[] {
  const own = dir ? setup.projectPlaces.map((place) => ({ ...place, path: join(dir, place.path) })) : []
  const origins = [...setup.sharedPlaces(), ...own].flatMap((place) => originsAt(place, setup))
  const distinct = uniqBy(origins, ({ file }) => realPathOf(file))
  return distinct.sort((a, b) => Number(a.source === 'managed') - Number(b.source === 'managed'))
}

export const isProjects = ({ source }: Origin): boolean => source === 'project' || source === 'local'

/** What one agent would run in `dir`, given its files. */
export function otherProject(setup: HookSetup, dir: string | null, files: OtherFile[]): Project {
  const loaded = files.filter(({ discarded }) => !discarded)
  const { path, value, isLocal } = setup.offSwitch
  const setting = ({ settings }: OtherFile) => valueAt(settings, path)
  const deciding = isLocal ? loaded : loaded.filter((file) => setting(file) !== undefined).slice(-1)
  const off = deciding.filter((file) => setting(file) === value)
  const valid = loaded
    .filter((file) => (isLocal ? !off.includes(file) : off.length === 0))
    .flatMap(({ handlers }) => handlers.filter(({ invalid }) => !invalid))
  const disabledNames = loaded
    .flatMap(({ settings }) => valueAt(settings, DISABLED_LIST) ?? [])
    .filter((name) => typeof name === 'string')
  const listed = valid.filter((handler) => isListed(handler, String(handler.entry.command), disabledNames))
  const stops = setup.agent === 'codex' ? codexStops(valid, files) : new Map<Handler, Stop>()
  for (const handler of listed) stops.set(handler, 'disabled')
  return {
    agent: setup.agent,
    dir,
    files,
    handlers: valid.filter((handler) => !stops.has(handler)),
    disabledBy: off[0] ? { file: off[0], key: path.join('.') } : null,
    stops,
    disabledNames,
    env: Object.fromEntries(dir ? setup.projectVariables.map((name) => [name, dir]) : []),
  }
}

/** Whether Gemini's list of disabled hooks would hold this one, were its command written so. */
export function isListed({ agent, entry: { name } }: Handler, command: string, disabledNames: string[] = []): boolean {
  return agent === 'gemini' && disabledNames.some((each) => (name ? name === each : couldExpandTo(command, each)))
}

/** The agents that run a handler. Copilot CLI runs a repo's Claude settings too, which counts where there is a sign of it. */
export function agentsRunning(handler: Handler, { dir }: Pick<Project, 'dir'>): AgentName[] {
  const isShared = !handler.agent && isProjects(handler) && handler.type === 'command'
  const hasCopilot = isShared && (statOrNull(copilotSetup.home()) || originsOf(copilotSetup, dir).length > 0)
  return hasCopilot ? [agentOf(handler), 'copilot'] : [agentOf(handler)]
}
