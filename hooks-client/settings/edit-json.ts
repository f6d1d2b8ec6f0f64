import { isDeepStrictEqual } from 'node:util'
import { applyEdits, modify, type Node } from 'jsonc-parser'
import { UserError } from '@/core/user-error'
import { type DocumentPath, valueAt } from './hook-file'
import { BOM, parseJsonDocument } from './json-document'

// Each edit keeps the rest of a settings file as it is written: its mark, comments, indentation and line ends.

const read = (text: string) => parseJsonDocument(text, { allowsComments: true })
const plainValue = (text: string): unknown => JSON.parse(JSON.stringify(read(text).value))
const endOf = ({ offset, length }: Node): number => offset + length
const splice = (text: string, start: number, end: number, put = ''): string =>
  text.slice(0, start) + put + text.slice(end)

/** Sets a value, or with `undefined` takes it out. A path that ends in -1 adds to a list. */
export function withValue(text: string, path: DocumentPath, value: unknown): string {
  const { value: document, nodeAt } = read(text)
  const node = valueAt(document, path) === undefined ? undefined : nodeAt(path)
  if (value === undefined) return node ? without(text, node) : text
  return node ? splice(text, node.offset, endOf(node), JSON.stringify(value)) : withNew(text, path, value)
}

export function withKeyRenamed(text: string, path: DocumentPath, name: string): string {
  const key = read(text).nodeAt(path)?.parent?.children?.[0]
  return key ? splice(text, key.offset, endOf(key), JSON.stringify(name)) : text
}

/** The library's own removal leaves a stray character where a list ends on its last item's line. */
function without(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value
  const parent = node.parent as Node
  const siblings = parent.children ?? []
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step])
  if (next) return splice(text, node.offset, next.offset)
  return previous ? splice(text, endOf(previous), endOf(node)) : splice(text, parent.offset + 1, endOf(parent) - 1)
}

function withNew(text: string, path: DocumentPath, value: unknown): string {
  const bom = text.startsWith(BOM) ? BOM : ''
  const json = text.slice(bom.length).trim() ? text.slice(bom.length) : '{}\n'
  const wanted = plainValue(json)
  let parent = Object(wanted)
  for (const [depth, step] of path.slice(0, -1).entries()) {
    const isList = typeof path[depth + 1] === 'number'
    if (parent[step] === undefined) parent[step] = isList ? [] : {}
    parent = parent[step]
    if (typeof parent !== 'object' || parent === null || Array.isArray(parent) !== isList) {
      const name = path.slice(0, depth + 1).join('.')
      throw new UserError(`${name} in the settings is not ${isList ? 'a list' : 'an object'}. Correct that first.`)
    }
  }
  parent[path.at(-1) === -1 ? parent.length : (path.at(-1) as string)] = value

  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length }
  const edited = applyEdits(json, modify(json, [...path], value, { formattingOptions }))
  // Of two equal keys the editor takes the first, and an agent the last.
  if (!isDeepStrictEqual(plainValue(edited), JSON.parse(JSON.stringify(wanted)))) {
    throw new UserError(`The settings have "${path[0]}" or "${path[1]}" twice. Merge the two, then run this again.`)
  }
  return bom + edited
}
