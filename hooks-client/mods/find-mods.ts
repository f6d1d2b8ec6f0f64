import { createHash } from 'node:crypto'
import { basename, dirname, join, resolve } from 'node:path'
import { uniqBy } from 'es-toolkit'
import { OBSERVED_EVENTS, OBSERVER_NAME, UNOBSERVED_EVENT } from '@/core/agents/claude-code/mods'
import { PLUGIN_DIR } from '@/core/agents/claude-code/paths'
import { parseJson } from '../files/json'
import { readSmallFile } from '../files/read-file'
import type { HookFile, Project } from '../settings/hook-file'
import { parseJsonDocument } from '../settings/json-document'
import { MAX_CONFIG_BYTES } from '../settings/read-json-hooks'

/** A hook of a mod on an event where it can decide. */
interface ModHook {
  event: string
  /** Null where it names no single tool. */
  tool: string | null
}

export interface Mod {
  name: string
  /** The file that lists its modules, and where. */
  file: string
  line: number
  /** Its first module. */
  script: string
  /** Of its release and its modules. */
  version: string
  /** Those that its modules spell out. A mod that only draws has none. */
  hooks: ModHook[]
}

const HOOK = /\bon\(\s*['"`]([\w.]+)['"`]\s*,(?:\s*\{\s*tool:\s*['"`]([\w-]+)['"`])?/g

const configText = (path: string): string =>
  new TextDecoder().decode(readSmallFile(path, MAX_CONFIG_BYTES) ?? undefined)

/** The enabled mods, but for Gatewatch's own. */
export function modsOf({ files }: Pick<Project, 'files'>): Mod[] {
  return files.flatMap((file) => modIn(file) ?? []).filter(({ name }) => name !== OBSERVER_NAME)
}

function modIn({ pluginRoot, file, text, lineOf }: HookFile): Mod | null {
  if (!pluginRoot || !text.includes('"modules"')) return null
  const listed: unknown[] = [Object(parseJsonDocument(text).value).modules].flat()
  const modules = listed.filter((path) => typeof path === 'string').map((path) => resolve(dirname(file), path))
  const [script] = modules
  if (!script) return null
  const manifest = Object(parseJson(configText(join(pluginRoot, PLUGIN_DIR, 'plugin.json'))))
  const code = modules.map(configText).join('\n')
  const hooks = [...code.matchAll(HOOK)]
    .map(([, event = '', tool = null]) => ({ event, tool }))
    .filter(({ event }) => OBSERVED_EVENTS.has(event) || event === UNOBSERVED_EVENT)
  return {
    name: typeof manifest.name === 'string' ? manifest.name : basename(pluginRoot),
    file,
    line: lineOf(['modules']),
    script,
    version: createHash('sha256').update(`${manifest.version}\0${code}`).digest('hex').slice(0, 12),
    hooks: uniqBy(hooks, ({ event, tool }) => `${event} ${tool}`),
  }
}
