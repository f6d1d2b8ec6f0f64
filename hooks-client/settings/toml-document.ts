import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser'
import type { DocumentPath } from './hook-file'
import type { JsonDocument } from './json-document'

export interface TomlDocument extends Omit<JsonDocument, 'nodeAt'> {
  nodeAt(path: DocumentPath): AST.TOMLNode | undefined
}

export function parseTomlDocument(text: string): TomlDocument {
  const nodes = new Map<string, AST.TOMLNode>()
  // The library's own value would let a table named __proto__ change every object.
  const value = Object.create(null)
  const visit = (node: AST.TOMLNode, path: DocumentPath): void => {
    const own = node.type === 'TOMLValue' ? node.value : node.type === 'TOMLArray' ? [] : Object.create(null)
    path.reduce((parent, step, index) => {
      const between = typeof path[index + 1] === 'number' ? [] : Object.create(null)
      parent[step] ??= index === path.length - 1 ? own : between
      return parent[step]
    }, value)
    nodes.set(JSON.stringify(path), node)
    if (node.type === 'TOMLArray') for (const [index, item] of node.elements.entries()) visit(item, [...path, index])
    for (const child of 'body' in node ? node.body : []) {
      if (child.type === 'TOMLTable') visit(child, child.resolvedKey)
      else if (child.type === 'TOMLKeyValue') visit(child.value, [...path, ...getStaticTOMLValue(child.key)])
      else visit(child, path)
    }
  }
  const nodeAt = (path: DocumentPath) => nodes.get(JSON.stringify(path))
  const lineOf = (path: DocumentPath): number =>
    (nodeAt(path) ?? nodeAt([...path, 0]))?.loc.start.line ?? (path.length > 0 ? lineOf(path.slice(0, -1)) : 1)
  try {
    // A space in place of a byte order mark keeps every offset true.
    const program = parseTOML(text.replace(/^\ufeff/, ' '))
    visit(program, [])
    return { value, error: null, nodeAt, lineOf }
  } catch (error) {
    if (!(error instanceof ParseError)) throw error
    const detail = text.includes('\0')
      ? 'it is not saved as UTF-8'
      : error.message.replace(/^./, (c) => c.toLowerCase())
    return { value: {}, error: { line: error.lineNumber, detail }, nodeAt, lineOf }
  }
}
