import { uniq } from 'es-toolkit'
import { agent } from '@/core/agents'
import { type SimpleCommand, simpleCommands } from '@/core/shell/commands'
import { baseName } from '@/core/shell/programs'

export interface Call {
  tool: string | null
  input: unknown
}

/** The files and addresses that a call changes or reads, as the call spells them. */
export interface Targets {
  writes: string[]
  reads: string[]
}

const READERS = /^(?:cat|head|tail|less|more|bat|nl|tac|strings|xxd|od|base64|grep|rg|awk|sed|jq|cut|sort|curl|wget)$/
/** Tests for the few commands worth parsing. */
const MAY_WRITE = />(?!&|\s*\/dev\/)|\b(?:tee|sed|perl|cp|mv|dd|open|write_text|writeFileSync)\b/
/** A file that inline Python or JavaScript opens for writing. */
const SCRIPT_WRITE =
  /\bopen\(\s?\\?["']([^"'\\\n]{1,500})\\?["'],\s?\\?["'][wa]|\bPath\(\\?["']([^"'\\\n]{1,500})\\?["']\)\.write_|\bwriteFileSync\(\s?\\?["']([^"'\\\n]{1,500})/g

export function targetsOf({ tool, input }: Call): Targets {
  const { kind, command, target } = agent.readCall(tool, input)
  if (command && agent.commonCall({ tool: tool ?? '', input }).tool === agent.shellTool)
    return { writes: shellWrites(command), reads: shellReads(command) }
  // An MCP tool does not say whether it reads or writes.
  const targets = target && kind !== 'mcp' ? [target] : []
  return kind === 'write' ? { writes: targets, reads: [] } : { writes: [], reads: targets }
}

/** The files that a shell command plainly writes. Names that the shell would expand are left out. */
export function shellWrites(command: string): string[] {
  if (!MAY_WRITE.test(command)) return []
  const scripted = /\b(?:python[\d.]*|node)\b/.test(command) ? [...command.matchAll(SCRIPT_WRITE)] : []
  return uniq([...pathsIn(command, writtenBy), ...scripted.map((match) => match.slice(1).join(''))])
}

function shellReads(command: string): string[] {
  return pathsIn(command, ({ words }) => (READERS.test(baseName(words[0]?.text ?? '')) ? operands(words) : []))
}

function pathsIn(command: string, pick: (command: SimpleCommand) => string[]): string[] {
  let folder = ''
  return simpleCommands(command).flatMap((simple) => {
    const inFolder = (path: string): string => (folder && !/^\/|^\w+:\/\//.test(path) ? `${folder}/${path}` : path)
    const [program, destination] = simple.words
    if (program?.text === 'cd') folder = inFolder(destination?.text ?? '~')
    return pick(simple)
      .map(inFolder)
      .filter((path) => path !== '' && !/[$`*]|^~|^\/dev\//.test(path))
  })
}

function operands(words: SimpleCommand['words']): string[] {
  return words.slice(1).flatMap(({ text }) => (text === '' || text.startsWith('-') ? [] : [text]))
}

function writtenBy({ words, writes }: SimpleCommand): string[] {
  const program = baseName(words[0]?.text ?? '')
  const files = operands(words)
  const redirected = writes.map(({ text }) => text)
  if (program === 'tee') return [...redirected, ...files]
  if (program === 'cp' || program === 'mv') return [...redirected, ...files.slice(1).slice(-1)]
  if (program === 'dd')
    return [...redirected, ...files.flatMap((file) => (file.startsWith('of=') ? [file.slice(3)] : []))]
  const editsInPlace = /^(?:sed|perl)$/.test(program) && words.some(({ text }) => /^-[Enprs0]*i|^--in-place/.test(text))
  // Each -e brings a script; without one, the first operand is the script.
  const scripts = Math.max(1, words.filter(({ text }) => text === '-e').length)
  return editsInPlace ? [...redirected, ...files.slice(scripts)] : redirected
}

/** Whether two spellings name one target, where either may be relative to a folder that is not known. */
export function isSameTarget(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b]
    .map((path) => path.replace(/^(?:\.{1,2}\/)+/, ''))
    .sort((x, y) => x.length - y.length)
  return short === long || (!short.startsWith('/') && long.endsWith(`/${short}`))
}
