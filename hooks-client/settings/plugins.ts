import { join, resolve } from 'node:path'
import { parse } from 'jsonc-parser'
import { z } from 'zod'
import { PLUGIN_DIR } from '@/core/agents/claude-code/paths'
import { readSmallFile } from '../files/read-file'
import type { HookFile } from './hook-file'
import { frontmatterFiles } from './read-frontmatter'
import { MAX_CONFIG_BYTES, readJsonHooks } from './read-json-hooks'

const installSchema = z.object({ installPath: z.string(), projectPath: z.string().optional() })
const registrySchema = z.object({ plugins: z.record(z.string(), z.unknown()) })

/** The folder of each installed plugin among `ids`. An install for this project wins over the user's own. */
export function pluginRoots(ids: string[], configDir: string, projectDirs: string[]): string[] {
  if (ids.length === 0) return []
  const registry = registrySchema.safeParse(readJson(join(configDir, 'plugins', 'installed_plugins.json'))).data
  return ids.flatMap((id) => {
    const installs = [registry?.plugins[id]].flat().flatMap((entry) => installSchema.safeParse(entry).data ?? [])
    const install =
      installs.find(({ projectPath }) => projectPath && projectDirs.includes(projectPath)) ??
      installs.find(({ projectPath }) => !projectPath)
    return install ? [install.installPath] : []
  })
}

/** `hooks/hooks.json`, the files or inline hooks that the manifest adds, and the plugin's skills. */
export function pluginFiles(pluginRoot: string): HookFile[] {
  const manifest = join(pluginRoot, PLUGIN_DIR, 'plugin.json')
  const declared: unknown[] = [Object(readJson(manifest)).hooks ?? []].flat()
  const extra = declared.map((entry) => (typeof entry === 'string' ? resolve(pluginRoot, entry) : manifest))
  const paths = [...new Set([join(pluginRoot, 'hooks', 'hooks.json'), ...extra])]
  return [
    ...paths.flatMap((file) => readJsonHooks({ source: 'plugin', file, pluginRoot }) ?? []),
    ...frontmatterFiles(pluginRoot, pluginRoot),
  ]
}

function readJson(path: string): unknown {
  return parse(new TextDecoder().decode(readSmallFile(path, MAX_CONFIG_BYTES) ?? undefined))
}
