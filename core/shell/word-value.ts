import { dirname } from 'node:path'
import type { Command, Word, WordPart } from 'unbash'

export type Lookup = (name: string) => string | null

const MAX_LENGTH = 4096
const MAX_DEPTH = 4

/**
 * The text that a word expands to, or null where only a run can tell. It knows the ways in which a script finds its own
 * folder, and takes the top of the repo to be the project.
 */
export function wordValue({ parts, value }: Word, variable: Lookup, depth = 0): string | null {
  if (depth > MAX_DEPTH) return null
  const text = parts ? joined(parts, variable, depth) : value
  const home = text?.startsWith('~/') ? variable('HOME') : null
  return text && home ? home + text.slice(1) : text
}

function joined(parts: readonly WordPart[], variable: Lookup, depth: number): string | null {
  let text = ''
  for (const part of parts) {
    const value = partValue(part, variable, depth)
    if (value === null || text.length > MAX_LENGTH) return null
    text += value
  }
  return text
}

function partValue(part: WordPart, variable: Lookup, depth: number): string | null {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return part.value
    case 'DoubleQuoted':
      return joined(part.parts, variable, depth)
    case 'SimpleExpansion':
      return variable(part.text.slice(1))
    case 'ParameterExpansion': {
      const value = part.prefix ? null : variable(part.parameter)
      if (value === null || !part.operation || /^:?[-?]$/.test(String(Object(part.operation).operator))) return value
      return part.text.endsWith('%/*}') ? dirname(value) : null
    }
    case 'CommandExpansion': {
      const [statement, ...more] = part.script?.commands ?? []
      const list = statement?.command.type === 'AndOr' ? statement.command.commands : [statement?.command]
      const [first, second] = list.filter((node) => node?.type === 'Command')
      return first && more.length === 0 ? printedPath(first, second, variable, depth + 1) : null
    }
    default:
      return null
  }
}

function printedPath(first: Command, second: Command | undefined, variable: Lookup, depth: number): string | null {
  const program = first.name?.value ?? ''
  const last = first.args.at(-1)
  if (last?.type !== 'Word') return null
  if (program === 'git') return last.value === '--show-toplevel' ? variable('CLAUDE_PROJECT_DIR') : null
  const keepsPath = /^(?:realpath|readlink)$/.test(program) || (program === 'cd' && second?.name?.value === 'pwd')
  const path = keepsPath || program === 'dirname' ? wordValue(last, variable, depth) : null
  return path && !keepsPath ? dirname(path) : path
}
