import { basename, dirname, join, resolve } from 'node:path'
import { parse } from 'jsonc-parser'
import { z } from 'zod'
import { PLUGIN_DIR, SETTINGS_FILE } from '@/core/agents/claude-code/paths'
import { pluginName } from '@/core/shell/plugin-command'
import { listFolder, readSmallFile } from '../files/read-file'
import type { HookFile } from './hook-file'
import { frontmatterFiles } from './read-frontmatter'
import { MAX_CONFIG_BYTES, readJsonHooks } from './read-json-hooks'

const installSchema = z.object({ installPath: z.string(), projectPath: z.string().optional() })
const registrySchema = z.object({ plugins: z.record(z.string(), z.unknown()) })
const directorySchema = z.object({ source: z.object({ source: z.literal('directory'), path: z.string() }) })
const catalogueSchema = z.object({ plugins: z.array(z.looseObject({ name: z.unknown(), source: z.unknown() })) })

export interface PluginCopy {
  /** `name@marketplace`. */
  id: string
  root: string
}

/** Where Claude Code keeps its own copies of plugins, in a new folder for each release. */
export const pluginCache = (configDir: string): string => join(configDir, 'plugins', 'cache')

/** Where each of `ids` runs from. An install for this project wins over the user's own. */
export function runningPlugins(ids: string[], configDir: string, projectDirs: string[]): PluginCopy[] {
  const registry = ids.length > 0 ? readRegistry(configDir) : {}
  return ids.flatMap((id) => {
    const installs = installsIn(registry[id])
    const install =
      installs.find(({ projectPath }) => projectPath && projectDirs.includes(projectPath)) ??
      installs.find(({ projectPath }) => !projectPath)
    const root = sourceFolder(id, configDir) ?? install?.installPath
    return root ? [{ id, root }] : []
  })
}

/** Every folder that a plugin runs from, in any project. */
export function pluginCopies(id: string, configDir: string): PluginCopy[] {
  const source = sourceFolder(id, configDir)
  const roots = source ? [source] : installsIn(readRegistry(configDir)[id]).map(({ installPath }) => installPath)
  return roots.map((root) => ({ id, root }))
}

/** Those of every installed plugin, enabled or not, and all that the cache still holds. */
export function everyPluginCopy(configDir: string): PluginCopy[] {
  const foldersIn = (dir: string) => listFolder(dir).map(({ name }) => join(dir, name))
  const cached = foldersIn(pluginCache(configDir)).flatMap(foldersIn).flatMap(foldersIn)
  return [
    ...cached.map((root) => ({ id: basename(dirname(root)), root })),
    ...Object.keys(readRegistry(configDir)).flatMap((id) => pluginCopies(id, configDir)),
  ]
}

/** The plugin of a `directory` marketplace runs from its source, though the cache has a copy. */
function sourceFolder(id: string, configDir: string): string | undefined {
  const at = id.lastIndexOf('@')
  const marketplaces = {
    ...Object(readJson(join(configDir, 'plugins', 'known_marketplaces.json'))),
    ...Object(readJson(join(configDir, SETTINGS_FILE))).extraKnownMarketplaces,
  }
  const path = directorySchema.safeParse(marketplaces[id.slice(at + 1)]).data?.source.path
  if (!path?.startsWith('/')) return undefined
  const catalogue = catalogueSchema.safeParse(readJson(join(path, PLUGIN_DIR, 'marketplace.json'))).data
  const source = catalogue?.plugins.find(({ name }) => name === id.slice(0, at))?.source
  return typeof source === 'string' ? resolve(path, source) : undefined
}

/** `hooks/hooks.json`, the files or inline hooks that the manifest adds, and the plugin's skills. */
export function pluginFiles(pluginRoot: string, pluginId: string): HookFile[] {
  const origin = { pluginRoot, pluginId, plugin: pluginName(pluginId) }
  const manifest = manifestOf(pluginRoot)
  const declared: unknown[] = [Object(readJson(manifest)).hooks ?? []].flat()
  const extra = declared.map((entry) => (typeof entry === 'string' ? resolve(pluginRoot, entry) : manifest))
  const paths = [...new Set([join(pluginRoot, 'hooks', 'hooks.json'), ...extra])]
  return [
    ...paths.flatMap((file) => readJsonHooks({ source: 'plugin', file, ...origin }) ?? []),
    ...frontmatterFiles(pluginRoot, origin),
  ]
}

/** A plugin's version or, where it declares none, its folder's name, which in the cache is its commit. */
export function pluginRelease(pluginRoot: string): string {
  const { version } = Object(readJson(manifestOf(pluginRoot)))
  return typeof version === 'string' ? version : basename(pluginRoot)
}

const manifestOf = (pluginRoot: string): string => join(pluginRoot, PLUGIN_DIR, 'plugin.json')

function readRegistry(configDir: string): Record<string, unknown> {
  return registrySchema.safeParse(readJson(join(configDir, 'plugins', 'installed_plugins.json'))).data?.plugins ?? {}
}

function installsIn(entries: unknown): z.infer<typeof installSchema>[] {
  return [entries].flat().flatMap((entry) => installSchema.safeParse(entry).data ?? [])
}

function readJson(path: string): unknown {
  return parse(new TextDecoder().decode(readSmallFile(path, MAX_CONFIG_BYTES) ?? undefined))
}
