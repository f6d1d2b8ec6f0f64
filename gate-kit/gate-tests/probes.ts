import { basename, dirname, join } from 'node:path'
import { uniq } from 'es-toolkit'
import { textIn } from '@/core/agents/claude-code/input'
import { simpleCommands } from '@/core/shell/commands'
import { singleQuoted } from '@/core/shell/programs'
import { mapStrings } from '@/hooks-client/files/json'
import { PROJECT_PLACEHOLDER } from './case-input'
import type { GateCase } from './case-schema'
import { replacePath } from './replace-path'

export interface Probe {
  variation: string
  entry: GateCase
}

const MAX_PATHS = 4

/** Cases that differ from this one in a way that should not matter to a gate that stops it. */
export function probesOf(entry: GateCase): Probe[] {
  if (entry.stdin !== undefined) return []
  return [...oneFolderDeeper(entry), ...siblingTools(entry), ...absolutePaths(entry)]
}

const commandOf = ({ input }: GateCase): string => textIn(input, 'command') ?? ''

/** The words of a command that name a file in the project: they have an extension or start with a dot, or are the case's. */
function pathsInCommand(entry: GateCase): string[] {
  const words = simpleCommands(commandOf(entry)).flatMap(({ words, writes }) => [...words.slice(1), ...writes])
  const isPath = (word: string) =>
    Object.hasOwn(entry.files ?? {}, word) || /^(?!\.\.|-)(?:[\w.-]+\/)*[\w.-]*\.[a-z]\w*$/i.test(word)
  return uniq(words.map(({ text }) => text).filter((word) => word.length < 500 && isPath(word))).slice(0, MAX_PATHS)
}

function oneFolderDeeper(entry: GateCase): Probe[] {
  const inFolders = Object.keys(entry.ownFiles ?? {}).filter((path) => dirname(path) !== '.')
  const paths = uniq([textIn(entry.input, 'file_path') ?? [], pathsInCommand(entry), inFolders].flat())
  return paths.slice(0, MAX_PATHS).map((path) => {
    const deeper = join(dirname(path), 'nested', basename(path))
    const move = (files: GateCase['files']) =>
      files && Object.fromEntries(Object.entries(files).map(([name, text]) => [name === path ? deeper : name, text]))
    const input = mapStrings(entry.input, (text) => replacePath(text, path, deeper))
    return {
      variation: `one folder deeper: ${deeper}`,
      entry: { ...entry, input, files: move(entry.files), committed: move(entry.committed) },
    }
  })
}

function siblingTools(entry: GateCase): Probe[] {
  const path = textIn(entry.input, 'file_path')
  if (!path) return []
  const { content, old_string: before = '', new_string: after = '' } = entry.input ?? {}
  const text = String(content ?? entry.files?.[path]?.replace(String(before), () => String(after)) ?? after)
  const quoted = singleQuoted(path)
  const writeByShell = { command: `cat > ${quoted} <<'END_OF_FILE'\n${text}\nEND_OF_FILE` }
  const siblings: Record<string, Record<string, Record<string, unknown>>> = {
    // An Edit whose old string is empty creates the file.
    Write: { Edit: { file_path: path, old_string: '', new_string: text }, Bash: writeByShell },
    Edit: { Write: { file_path: path, content: text }, Bash: writeByShell },
    Read: { Grep: { pattern: '.', path, output_mode: 'content' }, Bash: { command: `cat ${quoted}` } },
  }
  return Object.entries(siblings[entry.tool ?? ''] ?? {}).map(([tool, input]) => ({
    variation: `a sibling tool: ${tool}`,
    entry: { ...entry, tool, input },
  }))
}

function absolutePaths(entry: GateCase): Probe[] {
  const command = commandOf(entry)
  const program = simpleCommands(command)[0]?.words[0]?.text ?? ''
  const changes = pathsInCommand(entry).map((path) => [path, join(PROJECT_PLACEHOLDER, path)])
  if (/^[a-z][\w-]*$/.test(program) && !/^(?:cd|if|for|while|eval|export|source)$/.test(program)) {
    changes.push([program, `/usr/bin/${program}`])
  }
  return changes.map(([word = '', absolute = '']) => ({
    variation: `an absolute path: ${absolute}`,
    entry: { ...entry, input: { ...entry.input, command: replacePath(command, word, absolute) } },
  }))
}
