import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { lineFinder } from '../files/document-lines'
import type { DocumentPath } from './hook-file'

export const BOM = '\ufeff'

export interface JsonDocument {
  /** As much as could be made out, even where there is an error. */
  value: unknown
  error: { line: number; detail: string } | null
  /** The node at a path, or else the nearest one above it. */
  nodeAt(path: DocumentPath): Node | undefined
  lineOf(path: DocumentPath): number
}

const ERRORS: Record<string, string> = {
  InvalidSymbol: 'there is text that is not JSON',
  InvalidCommentToken: 'JSON allows no comments',
  PropertyNameExpected: 'a quoted name is missing, or a comma comes last',
  ValueExpected: 'a value is missing, or a comma comes last',
}

/** Parses strict JSON as Claude Code does: a byte order mark is skipped, and the last of two equal keys wins. */
export function parseJsonDocument(text: string, { allowsComments = false } = {}): JsonDocument {
  const errors: ParseError[] = []
  // A space in place of the mark keeps every offset true.
  const root = parseTree(text.replace(/^\ufeff/, ' '), errors, {
    disallowComments: !allowsComments,
    allowEmptyContent: true,
  })
  const lineAt = lineFinder(text)
  const nodeAt = (path: DocumentPath) => {
    let node = root
    for (const step of path) {
      const child = node && childOf(node, step)
      if (!child) break
      node = child
    }
    return node
  }
  const [first] = errors
  return {
    value: root ? getNodeValue(root) : {},
    error: first
      ? { line: lineAt(first.offset), detail: text.includes('\0') ? 'it is not saved as UTF-8' : describeError(first) }
      : null,
    nodeAt,
    lineOf: (path) => lineAt(nodeAt(path)?.offset ?? 0),
  }
}

function childOf({ type, children = [] }: Node, step: string | number): Node | undefined {
  if (type === 'array') return typeof step === 'number' ? children[step] : undefined
  return children.findLast((property) => property.children?.[0]?.value === step)?.children?.[1]
}

function describeError({ error }: ParseError): string {
  const code = printParseErrorCode(error)
  return ERRORS[code] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase()
}
