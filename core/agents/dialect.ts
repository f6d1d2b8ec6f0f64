import type { HookInput } from '../wire/run'
import type { Agent, HookVariables, Reader } from './agent'
import type { HookEvent } from './claude-code/events'

// The other agents modelled their hooks on Claude Code's, so its names are the common ones. Every starter gate carries
// the dialects, so they use no library.

/** How an agent words its inputs. */
export interface Dialect extends Pick<Agent, 'name'>, Partial<Pick<Agent, 'mcpOf'>> {
  /** Whether it gave a hook this input. Variables are inherited by an agent started from another's shell. */
  recognises(input: Partial<HookInput>, variables: HookVariables): boolean
  /** The event of an input that has no `hook_event_name`. */
  nameEvent?(input: Partial<HookInput>): string | null
  /** Each of its events, with the common name where there is one. */
  commonEvents: Record<string, HookEvent | null>
  /** Each of its built-in tools, with the common name. */
  commonTools: Record<string, string>
  commonFields(input: HookInput): HookInput
  /** By a tool's common name, the fields of its input that have other common names. */
  toolFields: Record<string, Record<string, string>>
}

export type Translation = Pick<Reader, 'commonEvent' | 'commonFields' | 'commonCall'>

export function translationOf(dialect: Dialect): Translation {
  const [events, tools] = [new Map(Object.entries(dialect.commonEvents)), new Map(Object.entries(dialect.commonTools))]
  return {
    commonEvent: (event) => events.get(event) ?? event,
    commonFields: dialect.commonFields,
    commonCall({ tool: name, input }) {
      const mcp = dialect.mcpOf?.(name)
      const tool = mcp ? `mcp__${mcp.server}__${mcp.name}` : (tools.get(name) ?? name)
      const patch = tool === 'Edit' && patchIn(input)
      return { tool, input: patch ? patchAsEdit(patch) : renamed(input, dialect.toolFields[tool] ?? {}) }
    },
  }
}

/** The text of an edit that is given as a patch. */
export function patchIn(toolInput: unknown): string | undefined {
  const text = typeof toolInput === 'string' ? toolInput : Object(toolInput).command
  return typeof text === 'string' && text.includes('*** ') ? text : undefined
}

/** A tool's input from the common names of fields into the agent's own. `tool` is the common name. */
export function ownToolInput(
  { toolFields }: Dialect,
  tool: string,
  input: Record<string, unknown>,
): Record<string, unknown> {
  const names = Object.entries(toolFields[tool] ?? {}).map(([own, common]) => [common, own])
  return renamed(input, Object.fromEntries(names))
}

/** A record with some of its fields under other names. */
export function renamed<Fields>(record: Fields, names: Record<string, string>): Fields {
  if (typeof record !== 'object' || record === null) return record
  const entries = Object.entries(record).map(([key, value]) => [Object.hasOwn(names, key) ? names[key] : key, value])
  return Object.fromEntries(entries)
}

const FILE_LINE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

/** An `apply_patch` text as the input of an edit. Of several files, the first stands for all. */
function patchAsEdit(patch: string): object {
  const lines = patch.split('\n')
  const marked = (mark: string) => lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join('\n')
  const files = [...patch.matchAll(FILE_LINE)].map(([, file = '']) => file.trim())
  return { file_path: files[0], file_paths: files, old_string: marked('-'), new_string: marked('+') }
}
