import { type Command, forEachChild, parse, type SyntaxNode, type Word } from 'unbash'
import { type Invocation, invocations } from './invocations'
import { baseName, SHELL, singleQuoted } from './programs'

// The parser reads a substitution again for each one around it.
const MAX_SUBSTITUTIONS = 4
const MAX_DEPTH = 100
const MAX_STEPS = 3000
const ASSIGNS_ITS_ARGUMENTS = /^(?:read|mapfile|readarray|getopts|local|declare|typeset|export|let)$/
const TEST = /^(?:\[|test)$/
/** What may follow `||` without doing the job in another way. */
const GIVES_UP = /^(?:exit|return|true|false|:|echo|printf|continue|break)$/

/** Where a piece of a script stands. */
interface Setting {
  line: number
  /** What it reads: the stdin of its script or function, a command's output, a here-string, or something else. */
  input: 'stdin' | ShellStep | Word | null
  isBranch?: boolean
  /** One of several ways to do a job, joined by `||`. */
  isAlternative?: boolean
  /** Followed by `|| true` or the like. */
  mayFail?: boolean
  inFunction?: string
  /** In parentheses or a substitution, where a `cd` does not last. */
  inSubshell?: boolean
}

export interface ShellStep extends Setting {
  words: Word[]
  call: Invocation
}

/** What a whole shell script does, for reading it without a run. Unlike `simpleCommands`, it knows the grammar. */
export interface Outline {
  steps: ShellStep[]
  functions: Set<string>
  /** Each value that a variable is given. Null for one that is not written out. */
  assigned: Map<string, (Word | null)[]>
  /** The step whose output a word such as `$(cat)` is. */
  outputs: Map<Word, ShellStep>
  /** A read is optional where it has a default, or is only tested. */
  reads: { name: string; line: number; isOptional: boolean; inFunction?: string }[]
  /** The operands of tests, and the targets of redirections. */
  checked: Word[]
  /** Expansions such as `${name,,}`, by their operator. */
  expansions: { operator: string; line: number }[]
}

/** CRLF is a fault of its own, so a script is read as it was meant. */
export function outlineOf(written: string): Outline {
  const script = written.replaceAll('\r\n', '\n')
  const outline: Outline = {
    steps: [],
    functions: new Set(),
    assigned: new Map(),
    outputs: new Map(),
    reads: [],
    checked: [],
    expansions: [],
  }
  const assign = (name: string, value: Word | null) => {
    if (!outline.assigned.get(name)?.push(value)) outline.assigned.set(name, [value])
  }
  const lineStarts = Array.from(script.matchAll(/\n/g), ({ index }) => index)
  let line = 1
  let depth = 0

  function visit(node: SyntaxNode, setting: Setting & { isTest?: boolean; nesting: number; isInline?: boolean }): void {
    if (depth >= MAX_DEPTH || setting.nesting > MAX_SUBSTITUTIONS || outline.steps.length >= MAX_STEPS) return
    while (!setting.isInline && (lineStarts[line - 1] ?? Infinity) < node.pos) line++
    const here = { ...setting, line }
    const into = (child: SyntaxNode, changes: Partial<typeof here> = {}) => visit(child, { ...here, ...changes })
    const intoAll = (changes?: Partial<typeof here>) => forEachChild(node, (child) => into(child, changes))
    const read = (name: string, isOptional: boolean) =>
      outline.reads.push({ name, line, isOptional, inFunction: here.inFunction })
    depth++
    switch (node.type) {
      case 'Command': {
        const step = stepOf(node, here)
        const [program = '', ...args] = step?.words.map(({ value }) => value) ?? []
        intoAll({ isTest: TEST.test(program) })
        if (!step) break
        outline.steps.push(step)
        if (TEST.test(program)) outline.checked.push(...step.words.slice(1))
        if (ASSIGNS_ITS_ARGUMENTS.test(program) || (program === 'printf' && args[0] === '-v')) {
          const isDeclared = /^(?:local|declare|typeset|export)$/.test(program)
          const names = args.flatMap((arg) => /^\w+/.exec(arg) ?? [])
          for (const name of names) {
            if (!isDeclared) assign(name, null)
            else if (!outline.assigned.has(name)) outline.assigned.set(name, [])
          }
        }
        const code = inlineShellCode(step.words)
        if (code) into(parse(code), { nesting: here.nesting + 1, isInline: true, input: step.input })
        break
      }
      case 'Pipeline':
        for (const [at, command] of node.commands.entries()) {
          const feeder = node.commands[at - 1]?.type === 'Command' ? outline.steps.at(-1) : null
          into(command, at > 0 ? { input: feeder ?? null } : {})
        }
        break
      case 'AndOr':
        for (const [at, command] of node.commands.entries()) {
          const other = node.operators[at] === '||' ? node.commands[at + 1] : undefined
          const program = other && firstProgram(other)
          const isFallback = node.operators[at - 1] === '||' && !TEST.test(firstProgram(node.commands[at - 1]) ?? '[')
          into(command, {
            isBranch: here.isBranch || at > 0,
            isAlternative: here.isAlternative || isFallback || (!!program && !GIVES_UP.test(program)),
            mayFail: here.mayFail || program === 'true' || program === ':',
          })
        }
        break
      case 'If':
      case 'Case':
        forEachChild(node, (child) =>
          into(child, node.type === 'If' && child === node.clause ? {} : { isBranch: true }),
        )
        break
      case 'Function':
        outline.functions.add(node.name.value)
        into(node.body, { inFunction: node.name.value, input: 'stdin' })
        break
      case 'Redirected':
        intoAll(node.redirects.some(({ operator }) => operator.startsWith('<')) ? { input: null } : {})
        break
      case 'For':
      case 'Select':
        assign(node.name.value, null)
        intoAll()
        break
      case 'Assignment':
        intoAll({ isTest: false })
        assign(node.name, node.value.type === 'Word' && !node.append && !node.index ? node.value : null)
        break
      case 'Word':
        intoAll()
        if (/^"?(?:\$\(|`)/.test(node.text) && outline.steps.length > 0)
          outline.outputs.set(node, outline.steps.at(-1) as ShellStep)
        break
      case 'ArithmeticWord':
        if (/^\w+$/.test(node.value) && !outline.assigned.has(node.value)) assign(node.value, null)
        intoAll()
        break
      case 'Redirect':
        if (node.target) outline.checked.push(node.target)
        if (node.descriptor?.type === 'FileDescriptorVariable') assign(node.descriptor.name, null)
        intoAll()
        break
      case 'TestUnary':
        outline.checked.push(node.operand)
        intoAll({ isTest: true })
        break
      case 'TestBinary':
        intoAll({ isTest: true })
        break
      case 'SimpleExpansion':
        read(node.text.slice(1), !!here.isTest)
        break
      case 'ParameterExpansion': {
        const { operation, parameter: name } = node
        const operator = operation && 'operator' in operation ? operation.operator : ''
        if (/^:?=$/.test(operator)) assign(name, null)
        if (operation) outline.expansions.push({ operator, line })
        if (operation?.type !== 'Names') read(name, here.isTest || /^:?[-+]$/.test(operator))
        intoAll({ isTest: here.isTest || operation?.type === 'Default' })
        break
      }
      case 'Script':
        intoAll({ nesting: here.nesting + 1, isTest: false, inSubshell: here.nesting >= 0 })
        break
      case 'Subshell':
        intoAll({ inSubshell: true })
        break
      default:
        intoAll()
    }
    depth--
  }

  visit(parse(script), { line, input: 'stdin', nesting: -1 })
  return outline
}

function stepOf({ name, args, redirects }: Command, setting: Setting): ShellStep | undefined {
  if (!name) return undefined
  const words = [name, ...args.filter((arg) => arg.type === 'Word')]
  const started = inlineShellCode(words) ? words.slice(0, 1) : words
  const [call] = invocations(started.map(({ value }) => singleQuoted(value)).join(' '))
  const redirect = redirects.findLast(({ operator }) => operator.startsWith('<'))
  const input = redirect?.type === 'HereString' ? (redirect.target ?? null) : redirect ? null : setting.input
  return call && { ...setting, input, words, call }
}

function inlineShellCode([program, ...args]: Word[]): string | undefined {
  const flag = SHELL.test(baseName(program?.value ?? '')) ? args.findIndex(({ value }) => /^-[a-z]*c$/.test(value)) : -1
  return flag < 0 ? undefined : args[flag + 1]?.value
}

function firstProgram(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'Pipeline') return firstProgram(node.commands.at(-1))
  return node?.type === 'Command' ? node.name?.value : undefined
}
