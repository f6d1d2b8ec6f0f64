// Secrets that stand on other lines than their names: YAML's blocks and lists, Kubernetes Secrets and tables.

import { isSecretValue, tellingOf } from './names'
import type { Reader, Span } from './spans'
import { isLiteral, isRandomToken, LOOKAHEAD, looksRandom, valueAt } from './values'

interface Line {
  /** Without its indentation, which may begin with the sign of a diff. */
  content: string
  start: number
  indent: number
}

const LINE = /((?:[+-](?= {2}))?[ \t]*)([^\r\n]*)\r?\n?/y

function* linesFrom(text: string, index: number): Generator<Line> {
  for (let at = index; at < text.length; ) {
    LINE.lastIndex = at
    const [whole, { length: indent } = '', content = ''] = LINE.exec(text) as RegExpExecArray
    yield { content: content.trimEnd(), start: at + indent, indent }
    at += whole.length
  }
}

/** The YAML value that begins on the line after `name:` or `name: |`. */
export function blockAt(text: string, nameStart: number, signEnd: number, name: string): Span[] {
  const lead = text.slice(Math.max(0, nameStart - LOOKAHEAD), nameStart)
  const column = lead.length - lead.lastIndexOf('\n') - 1
  const isScalar = /[|>]/.test(text.charAt(signEnd))
  const spans: Span[] = []
  for (const { content, start, indent } of linesFrom(text, text.indexOf('\n', signEnd) + 1)) {
    const item = isScalar ? '' : (/^(?:- |[\w.-]{1,60}: )/.exec(content)?.[0] ?? '')
    if (indent < column || (indent === column && item !== '- ')) break
    if (isScalar) {
      if (spans.length === 0 && !isSecretValue(name, content.split(' ', 1)[0] ?? '')) break
      spans.push([start, start + content.length])
      continue
    }
    // A field under the name may be about the secret, as `type` is.
    const isSecret = /^(?:- |value: |default: |)$/.test(item) ? looksRandom : isRandomToken
    const span = valueAt(
      text,
      start + item.length,
      (value) =>
        /^["']?(?:\r?\n|$)/.test(value.following) &&
        !/^[A-Z\d_]+$|[(=]\w/.test(value.text) &&
        isSecret(value.text) &&
        isSecretValue(name, value.text),
    )
    if (!span) break
    spans.push(span)
  }
  return spans
}

const BETWEEN_ITEMS = /["']?\s{0,80},?\s{0,80}(?=["'])/y

/** The leading items of a list of quoted values, for as long as they are secrets. */
export function listAt(text: string, index: number, isSecret: (item: string) => boolean): Span[] {
  const spans: Span[] = []
  let at = index + text.slice(index, index + LOOKAHEAD).search(/["']/)
  for (
    let span = valueAt(text, at, (item) => isSecret(item.text));
    span;
    span = valueAt(text, at, (item) => isSecret(item.text))
  ) {
    spans.push(span)
    BETWEEN_ITEMS.lastIndex = span[1]
    if (!BETWEEN_ITEMS.exec(text)?.[0].includes(',')) break
    at = BETWEEN_ITEMS.lastIndex
  }
  return spans
}

const SECRET_KIND = /\bkind"?: ?["']?Secret\b/
const DATA_FIELD = /^"?(?:data|stringData)"?: ?\{?$/
const FIELD = /^"?[\w.-]{1,200}"?: +["']?/

/** Every value under the `data` of a Kubernetes Secret, whatever it is called. */
function findSecretData(text: string): Span[] {
  const spans: Span[] = []
  let offset = 0
  for (const document of text.split(/(?=^---)/m)) {
    let dataIndent = Number.POSITIVE_INFINITY
    for (const { content, start, indent } of SECRET_KIND.test(document) ? linesFrom(document, 0) : []) {
      if (indent <= dataIndent) dataIndent = DATA_FIELD.test(content) ? indent : Number.POSITIVE_INFINITY
      else {
        const from = FIELD.exec(content)?.[0].length ?? 0
        const value = content.slice(from).replace(/["'],?$/, '')
        if (isLiteral(value) && !/^(?:#|[|>][+-]?$)/.test(value))
          spans.push([offset + start + from, offset + start + from + value.length])
      }
    }
    offset += document.length
  }
  return spans
}

const HEADING = /^[\w ,;|\t"()-]{3,400}$/
const TELLING_HEADING = /(?:passw|secret|token|key)(?<=(?:^|\n)[\w ,;|\t"()-]{3,400})[\w ,;|\t"()-]{0,400}\r?\n/i
const SEPARATOR = /[|\t,;]/

/** The cells under a telling heading, in CSV and in the tables that Markdown and database clients draw. */
function findColumns(text: string): Span[] {
  const spans: Span[] = []
  let table: { separator: string; headings: string[] } | null = null
  for (const { content, start } of TELLING_HEADING.test(text) ? linesFrom(text, 0) : []) {
    if (table && /^[-+|: =]+$/.test(content)) continue
    const cells: string[] = table ? content.split(table.separator) : []
    if (table && cells.length === table.headings.length) {
      let at = start
      for (const [column, cell] of cells.entries()) {
        const value = cell.trim().replace(/^["`]|["`]$/g, '')
        const from = at + cell.indexOf(value)
        if (isSecretValue(table.headings[column] as string, value) && looksRandom(value))
          spans.push([from, from + value.length])
        at += cell.length + 1
      }
      continue
    }
    const separator = HEADING.test(content) ? SEPARATOR.exec(content)?.[0] : undefined
    const headings = separator ? content.split(separator).map((heading) => heading.trim()) : []
    table = separator && headings.some(tellingOf) ? { separator, headings } : null
  }
  return spans
}

export const BLOCK_READERS: Reader[] = [
  { cues: ['kind: secret', 'kind: "secret', 'kind": "secret'], find: findSecretData },
  { cues: ['passw', 'secret', 'token', 'api_key', 'api key', 'access key'], find: findColumns },
]
