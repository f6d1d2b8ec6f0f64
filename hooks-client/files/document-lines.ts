import { type Document, isMap, isNode, isScalar, LineCounter } from 'yaml'

/** Turns offsets into line numbers, from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const counter = new LineCounter()
  for (const { index } of text.matchAll(/^|(?<=\n)/g)) counter.addNewLine(index)
  return (offset) => counter.linePos(offset).line
}

/** Where in YAML a value's key is written, or failing that the nearest thing that holds it. */
export function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0
  const parent = document.getIn(path.slice(0, -1), true)
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true)
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1))
}
