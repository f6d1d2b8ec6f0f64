import { z } from 'zod'
import { statePath } from '../files/home'
import { parseJson } from '../files/json'
import { readText } from '../files/shared-files'
import { writeStateFile } from '../files/state-file'

const FILE = 'wrapped-plugins.json'
const wrappedPluginsSchema = z.array(z.object({ configDir: z.string(), id: z.string() }))

/** The plugins that the owner has wrapped, and that are therefore wrapped again after an update. */
export function wrappedPlugins(): z.infer<typeof wrappedPluginsSchema> {
  return wrappedPluginsSchema.safeParse(parseJson(readText(statePath(FILE)))).data ?? []
}

/** Adds to the wrapped plugins of one Claude Code folder. */
export function rememberPlugins(configDir: string, ids: string[]): void {
  const known = wrappedPlugins()
  const added = ids.filter((id) => !known.some((plugin) => plugin.configDir === configDir && plugin.id === id))
  if (added.length > 0) writeStateFile(FILE, JSON.stringify([...known, ...added.map((id) => ({ configDir, id }))]))
}

export function forgetPlugins(configDir: string): void {
  const known = wrappedPlugins()
  const kept = known.filter((plugin) => plugin.configDir !== configDir)
  if (kept.length < known.length) writeStateFile(FILE, JSON.stringify(kept))
}
