import { isScalar, isSeq, Scalar } from 'yaml'
import { originalSpans, WRAP_OPENING } from '@/core/shell/wrapped-command'
import type { DocumentPath, HookFile } from '../settings/hook-file'
import { parseJsonDocument } from '../settings/json-document'
import { parseHooksBlock } from '../settings/read-frontmatter'
import { parseTomlDocument } from '../settings/toml-document'

// These work on a JSON string as it is spelled in the file. Wrapping only adds characters and unwrapping only takes
// them away, so `\u00e9` and `\/` come back as they were with no copy of the original kept anywhere.

/** The spelling of one UTF-16 unit. */
const UNIT = /\\u[\da-f]{4}|\\.|./gis

function unwrapLiteral(literal: string): string {
  const spans = originalSpans(JSON.parse(literal))
  if (!spans) return literal
  const units = literal.slice(1, -1).match(UNIT) ?? []
  return `"${spans.flatMap(([start, end]) => units.slice(start, end)).join('')}"`
}

export interface Range {
  start: number
  end: number
}

/** A string as a file spells it, and its spelling with a wrapper's lines put before its own or taken away. */
interface SpelledString extends Range {
  wrapped(opening: string): string
  unwrapped(): string
}

interface SpelledList {
  /** Just inside the list. */
  start: number
  items: Range[]
  /** What stands between two items. */
  separator: string
}

/** A file of hooks, as far as editing it in place goes. A new format of file needs only one of these. */
export interface Spelling {
  value: unknown
  stringAt(path: DocumentPath): SpelledString | undefined
  listAt(path: DocumentPath): SpelledList | undefined
}

export function spellingOf(file: HookFile, text: string): Spelling {
  if (file.source === 'agent' || file.source === 'skill') return frontmatterSpelling(text)
  return file.file.endsWith('.toml') ? tomlSpelling(text) : jsonSpelling(text, file)
}

function jsonSpelling(text: string, file: HookFile): Spelling {
  const { value, error, nodeAt } = parseJsonDocument(text, file)
  const rangeOf = ({ offset, length }: { offset: number; length: number }) => ({ start: offset, end: offset + length })
  return {
    value: error ? undefined : value,
    stringAt(path) {
      const node = nodeAt(path)
      if (node?.type !== 'string') return undefined
      const literal = text.slice(node.offset, node.offset + node.length)
      return {
        ...rangeOf(node),
        // Today's wrapper takes the place of an older one.
        wrapped: (opening) => JSON.stringify(opening).slice(0, -1) + unwrapLiteral(literal).slice(1),
        unwrapped: () => unwrapLiteral(literal),
      }
    },
    listAt(path) {
      const node = nodeAt(path)
      if (node?.type !== 'array') return undefined
      return { start: node.offset + 1, items: (node.children ?? []).map(rangeOf), separator: ', ' }
    },
  }
}

/** A string's opening quotes, with the line break that may follow three. */
const TOML_QUOTES = /^(?:(?:"""|'{3})(?:\r?\n)?|.)/

function tomlSpelling(text: string): Spelling {
  const { value, error, nodeAt } = parseTomlDocument(text)
  return {
    value: error ? undefined : value,
    stringAt(path) {
      const node = nodeAt(path)
      if (node?.type !== 'TOMLValue' || node.kind !== 'string') return undefined
      const [start, end] = node.range
      const literal = text.slice(start, end)
      const head = TOML_QUOTES.exec(literal)?.[0] ?? ''
      const spelled = (lines: string) => (node.style === 'basic' ? JSON.stringify(lines).slice(1, -1) : lines)
      const body = literal.slice(head.length).replace(spelled(WRAP_OPENING), '')
      // Single quotes cannot hold a line break, so they are tripled, and are single again wherever that is enough.
      const fitsSingleQuotes = head === "'''" && !/['\n]/.test(body.slice(0, -3))
      return {
        start,
        end,
        wrapped(opening) {
          if (head === "'") return `'''${opening}${body}''`
          return fitsSingleQuotes ? literal : head + spelled(opening) + body
        },
        unwrapped: () => (fitsSingleQuotes ? `'${body.slice(0, -2)}` : head + body),
      }
    },
    listAt: () => undefined,
  }
}

/** Where a scalar's own text begins: past a quote, or past a block's header and indentation. */
const BEFORE_TEXT = /^(?:["']|[|>].*\s*|)/
const LINE_BREAK = /^(?:\\n|(?:\r?\n)+ *)/

function frontmatterSpelling(text: string): Spelling {
  const { document, offset = 0 } = parseHooksBlock(text) ?? {}
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const rangeOf = ({ range }: Pick<Scalar, 'range'>) => ({
    start: offset + (range?.[0] ?? 0),
    end: offset + (range?.[1] ?? 0),
  })
  const indentTo = (at: number) => ' '.repeat(at - text.lastIndexOf('\n', at - 1) - 1)
  return {
    value: document?.errors.length === 0 ? document.toJS() : undefined,
    stringAt(path) {
      const node = document?.getIn(path, true)
      if (!isScalar(node)) return undefined
      const { start, end } = rangeOf(node)
      const head = BEFORE_TEXT.exec(text.slice(start, end))?.[0] ?? ''
      const body = text.slice(start + head.length, end)
      // All but a literal block fold a line break into a space, and keep one for an empty line.
      const newLine = lineEnd.repeat(node.type === Scalar.BLOCK_LITERAL ? 1 : 2) + indentTo(start + head.length)
      const lineBreak = node.type === Scalar.QUOTE_DOUBLE ? '\\n' : newLine
      const value = String(node.value)
      const wrapperLines = value
        .slice(0, originalSpans(value)?.[0]?.[0] ?? 0)
        .split('\n')
        .slice(0, -1)
      const original = wrapperLines.reduce((rest, line) => rest.slice(line.length).replace(LINE_BREAK, ''), body)
      return {
        start,
        end,
        wrapped: (opening) => head + opening.replaceAll('\n', lineBreak) + original,
        unwrapped: () => head + original,
      }
    },
    listAt(path) {
      const node = document?.getIn(path, true)
      if (!isSeq(node)) return undefined
      const { start } = rangeOf(node)
      const separator = node.flow ? ', ' : `${lineEnd}${indentTo(start)}- `
      return { start: start + 1, items: node.items.filter(isScalar).map(rangeOf), separator }
    },
  }
}
