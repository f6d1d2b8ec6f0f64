import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { type Document, parseDocument } from 'yaml'
import { lineFinder, offsetOf } from '../files/document-lines'
import { readSmallFile, statOrNull } from '../files/read-file'
import type { DocumentPath, HookFile, Origin } from './hook-file'
import { readHooks } from './read-hooks'
import { faultsOf, MAX_CONFIG_BYTES, unreadable } from './read-json-hooks'

const FRONTMATTER = /^\ufeff?---[ \t]*\r?\n.*?\n(?=---)/s
const HOOKS_BLOCK = /^["']?hooks["']?[ \t]*:.*(?:\r?\n(?:[ \t#-].*)?)*/m
/** Frontmatter that its author meant to hold hooks, however it was saved. */
const MEANT_AS_HOOKS = /^\W{0,40}---[ \t]*[\r\n](?:(?![\r\n]---).)*?(?<=[\r\n])hooks:/s
const LOCATIONS = [
  ['agent', 'agents', '**/*.md'],
  ['skill', 'skills', '*/SKILL.md'],
  ['skill', 'commands', '**/*.md'],
] as const

/** The agents, skills and commands under a `.claude` folder or a plugin's root that declare hooks. */
export function frontmatterFiles(root: string, plugin?: Omit<Origin, 'source' | 'file'>): HookFile[] {
  return LOCATIONS.flatMap(([source, folder, pattern]) => {
    const cwd = join(root, folder)
    // Claude Code ignores the hooks of a plugin's agents.
    if (!statOrNull(cwd)?.isDirectory() || (plugin && source === 'agent')) return []
    const files = globSync(pattern, { cwd, absolute: true, deep: 4 }).sort()
    return files.flatMap((file) => readFrontmatter({ source, file, ...plugin }) ?? [])
  })
}

/** Only the `hooks` block is parsed: Claude Code forgives a description that strict YAML rejects. */
export function parseHooksBlock(text: string): { document: Document; offset: number } | null {
  const block = HOOKS_BLOCK.exec(FRONTMATTER.exec(text)?.[0] ?? '')
  return block && { document: parseDocument(block[0], { uniqueKeys: false, prettyErrors: false }), offset: block.index }
}

function readFrontmatter(origin: Origin): HookFile | null {
  const text = readSmallFile(origin.file, MAX_CONFIG_BYTES)?.toString() ?? ''
  if (!FRONTMATTER.test(text) && MEANT_AS_HOOKS.test(text.slice(0, 20_000).replaceAll('\0', ''))) {
    return unreadable(origin, 'its frontmatter is not UTF-8 lines between a first line of --- and another')
  }
  const block = parseHooksBlock(text)
  if (!block) return null
  const { document, offset } = block
  const lineAt = lineFinder(text)
  const lineOf = (path: DocumentPath) => lineAt(offset + offsetOf(document, path))
  const file = { ...origin, text, switches: {}, lineOf }
  try {
    if (document.errors[0]) throw document.errors[0]
    const { handlers, problems } = readHooks(document.toJS().hooks, origin, lineOf)
    return { ...file, handlers, ...faultsOf(problems, null) }
  } catch (error) {
    const line = lineAt(offset + (document.errors[0]?.pos[0] ?? 0))
    return { ...file, handlers: [], ...faultsOf([], { line, detail: (error as Error).message }) }
  }
}
