import type { ShellStep } from '@/core/shell/outline'
import { lineFinder } from '../files/document-lines'
import { readsInput } from '../settings/follow-code'
import type { GateCode } from '../settings/gate-code'
import { isShellSource } from './code-search'
import { oncePerCode } from './rule'

const MAX_NAMES = 8
const STDIN = String.raw`\bstdin\b|readFileSync\(0\b`
const KEY = String.raw`(?:\??\.get\(\s*["'](\w+)["'][^()\n]{0,40}\)|(?:\?\.)?\[["'](\w+)["']\]|\??\.(\w+)\b(?!\())`
const OR_EMPTY = String.raw`(?: *(?:or|\|\||\?\?) *\{\})?`
/** What stands between the braces of `const { a, b: { c } = {} } = …`. */
const PATTERN = String.raw`\b(?:const|let|var) *\{((?:[^{}();]|\{[^{}();]{0,200}\}){1,300})\}(?:: *\w+)?`
const JQ_PATH = /(?<![\w\])."?$])\.(\w+)\??(?:\.(\w+))?/g
/** With these, `.` is not the input. */
const JQ_OTHER_INPUT = /^-[a-z]*[nsRf]|^--(?:null-input|slurp|raw-input|from-file|slurpfile|rawfile)/

export interface FieldRead {
  /** A field of the input, and perhaps one of that. */
  path: string[]
  file: string | null
  line: number
  /** One of a list that is destructured, where the others on its line are no fallback for it. */
  isListed?: boolean
}

/** The fields that a gate takes from its input, wherever the way from stdin to the read is plain to see. */
export const fieldsRead = oncePerCode(({ trail, sources }: GateCode): FieldRead[] => [
  ...trail.shells
    .filter(({ file }) => file === null || trail.files.get(file))
    .flatMap(({ file, outline }) =>
      outline.steps
        .filter((step) => /^(?:jq|node|python[\d.]*)$/.test(step.call.target.text) && readsInput(step, outline))
        .flatMap((step) => inStep(step).map((path) => ({ path, file, line: step.line }))),
    ),
  ...sources
    .filter((source) => trail.files.get(source.file ?? '') && !isShellSource(source))
    .flatMap(({ file, text }) => {
      const lineAt = lineFinder(text)
      return inProgram(text).map(({ index, ...read }) => ({ ...read, file, line: lineAt(index) }))
    }),
])

function inStep({ call }: ShellStep): string[][] {
  const args = call.args.map(({ text }) => text)
  if (call.target.text !== 'jq') return inProgram(args.join('\n')).map(({ path }) => path)
  const isValue = (at: number) => [args[at - 1], args[at - 2]].some((flag) => /^--arg(?:json)?$/.test(flag ?? ''))
  const [filter = '', file] = args.filter((arg, at) => !arg.startsWith('-') && !isValue(at))
  if (file || args.some((arg) => JQ_OTHER_INPUT.test(arg))) return []
  // After a pipe, or inside most functions, `.` is something else.
  const [first = ''] = filter.replace(/"(?:[^"\\]|\\.)*"/g, '""').split(/\||\b(?!select|if|and|or)\w+\(|[^=!<>]=(?!=)/)
  return Array.from(first.matchAll(JQ_PATH), keysOf)
}

type ReadAt = Pick<FieldRead, 'path' | 'isListed'> & { index: number }

/** In Python or JavaScript. */
function inProgram(text: string): ReadAt[] {
  if (!new RegExp(STDIN).test(text)) return []
  const matches = (pattern: string) => [...text.matchAll(new RegExp(pattern, 'g'))]
  const holders = matches(
    String.raw`\b(\w+) *(?:=[^\n=;]{0,60}(?:${STDIN}|[rR]ead_?[sS]tdin\()|\+= *(?:chunk|data|[cd])\b)`,
  )
  const raw = [
    STDIN,
    String.raw`Buffer\.concat\(\w+\)`,
    ...holders.slice(0, MAX_NAMES).map(([, name]) => String.raw`(?<=\()${name}\b`),
  ].join('|')
  const parsed = String.raw`(?:json\.loads?|JSON\.parse)\([^\n;,]{0,60}?(?:${raw})(?:[^()\n]|\([^()\n]*\)){0,60}\){1,2}`
  const reads: ReadAt[] = matches(`${parsed}${KEY}${KEY}?`).map((match) => ({
    path: keysOf(match),
    index: match.index,
  }))
  const follow = (value: string, prefix: string[]) => {
    const whole = String.raw` *= *${value}${OR_EMPTY}(?= *(?:[;\n#}]|$))`
    const takenApart = (source: string) => {
      for (const { 1: list = '', index } of matches(PATTERN + source)) {
        for (const path of destructured(list)) reads.push({ path: [...prefix, ...path], index, isListed: true })
      }
    }
    takenApart(whole)
    const names = new Set(matches(String.raw`(?<![\w.])(\w+)(?:: *\w+)?${whole}`).map(([, name]) => name))
    for (const name of [...names].slice(0, MAX_NAMES)) {
      // A name that also holds something else proves nothing.
      const given = matches(
        String.raw`(?<![\w.])${name} *=(?![=>]| *(?:\{\}|None|null|["']{2}))|\bfor\b[ (\w,]{1,30}\b${name}\b[ \w,]{0,30} (?:in|of) |[( ]${name}\)? *=>`,
      )
      if (given.length > 1) continue
      const own = String.raw`(?<![\w.])${name}`
      for (const match of matches(`${own}${KEY}${KEY}?`)) {
        const isWritten = /^ *=(?!=)/.test(text.slice(match.index + match[0].length).slice(0, 4))
        if (!isWritten) reads.push({ path: [...prefix, ...keysOf(match)], index: match.index })
      }
      takenApart(String.raw` *= *${name}${OR_EMPTY}(?= *(?:[;\n]|$))`)
      if (prefix.length > 0) continue
      follow(String.raw`${own}(?:\??\.tool_input|\[["']tool_input["']\]|\.get\(["']tool_input["'][^()\n]{0,20}\))`, [
        'tool_input',
      ])
    }
  }
  const getter = matches(
    String.raw`\b(?:def|function) (\w+)\(\)(?:(?!\bdef |\bfunction )[^]){0,300}?return ${parsed}(?= *[;\n])`,
  )[0]?.[1]
  follow(getter ? String.raw`(?:${parsed}|(?:await )?${getter}\(\))` : parsed, [])
  // `const { tool_input } = …` names a variable after the field.
  const taken = /\b(?:const|let|var) *\{[^;]{0,200}?(?<![\w.])tool_input(?: *: *(\w+))? *(?:= *\{\} *)?[,}\n]/.exec(
    text,
  )
  if (taken && reads.some(({ path, index }) => path.join() === 'tool_input' && index === taken.index)) {
    const own = String.raw`(?<![\w.])${taken[1] ?? 'tool_input'}`
    for (const match of matches(own + KEY)) reads.push({ path: ['tool_input', ...keysOf(match)], index: match.index })
    follow(own, ['tool_input'])
  }
  return reads
}

function destructured(list: string): string[][] {
  const bare = list.replace(/\/\/.*|"[^"]*"|'[^']*'|\[[^\]]*\]/g, '')
  return [...bare.matchAll(/(?:^|,)\s*(\w+)(?:\s*:\s*\{([^}]*)\})?(?:\s*=\s*\{[^}]*\})?/g)].flatMap(
    ([, key = '', inner]) => (inner ? destructured(inner).map((path) => [key, ...path]) : [[key]]),
  )
}

function keysOf(match: RegExpMatchArray): string[] {
  return match.slice(1).filter((key) => key !== undefined)
}
