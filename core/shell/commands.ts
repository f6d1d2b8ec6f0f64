export interface Word {
  /** Without its quotes. Variables and substitutions stay as written. */
  text: string
  /** The parts outside any quotes, where the shell splits and expands. */
  unquoted: string
}

export interface SimpleCommand {
  words: Word[]
  /** The files that `>` and `>>` write. */
  writes: Word[]
  /** The text of its here-documents and here-strings. */
  stdin: string[]
  /** The operator that follows: `&&`, `||`, `|`, `&`, `;`, a parenthesis, or '' at the end. */
  next: string
  /** Inside a substitution, a group or a compound command, which a pipe may feed as a whole. */
  isNested?: boolean
}

/** Where the shell fills something in, other than a command's output. */
export interface Expansion {
  /** `$NAME`; or only how it opens: `${`, `<(`, `>(`, or `<<` for a here-document whose end is not quoted. */
  text: string
  /** Outside quotes, alone inside them, or among other text there. */
  stands: 'bare' | 'quoted' | 'in-text'
}

const MAX_NESTING = 8
const OPERATOR = /&&|\|\||;;|[;|&()\n]/y
const REDIRECTION = /(?:\d?|&)(?:<<<|<<-?|>>|>&|<&|>\||>|<)/y
const BLANK = /(?:[ \t\r]|\\\n)+|#[^\n]*/y
const LITERAL = /[^ \t\r\n;|&()<>'"\\$`]+/y
const VARIABLE = /\$(?:[A-Za-z_]\w*|[\d?$!#@*{-])/y
const QUOTED_LITERAL = /[^"\\$`]+/y

/**
 * The simple commands of a shell program, those inside `$(…)` included. It runs nothing, takes linear time and
 * accepts any text. Not unbash: that would rename some gates, and add 7,000 lines to each starter gate that reads commands.
 */
export function simpleCommands(source: string): SimpleCommand[] {
  const reader = new ShellReader(source)
  reader.readList(0)
  return reader.commands
}

/** The simple commands, and the expansions outside backticks and here-documents. */
export function commandsAndExpansions(source: string): { commands: SimpleCommand[]; expansions: Expansion[] } {
  const reader = new ShellReader(source)
  reader.readList(0)
  return reader
}

/** The commands of a program's first line, with its continuations and here-documents, and where each word stands. */
export function firstLine(source: string): { commands: SimpleCommand[]; ranges: Map<Word, [number, number]> } {
  const ranges = new Map<Word, [number, number]>()
  return { commands: new ShellReader(source, ranges).readList(0, true), ranges }
}

class ShellReader {
  readonly commands: SimpleCommand[] = []
  readonly expansions: Expansion[] = []
  private at = 0
  private heredocs: { end: Word; stdin: string[] }[] = []

  constructor(
    private readonly source: string,
    private readonly ranges?: Map<Word, [number, number]>,
  ) {}

  /** Reads to the end of the text or, when nested, to the parenthesis that closes the substitution. Gives that level's commands. */
  readList(depth: number, oneLine = false): SimpleCommand[] {
    const own: SimpleCommand[] = []
    let command: SimpleCommand = { words: [], writes: [], stdin: [], next: '' }
    let openParentheses = 0
    let openBlocks = 0
    const finish = (next: string) => {
      if (command.words.length + command.writes.length > 0) {
        const first = command.words[0]?.unquoted ?? ''
        if (/^(?:\{|if|while|until|for|case)$/.test(first)) openBlocks++
        if (/^(?:\}|fi|done|esac)$/.test(first)) openBlocks--
        if (depth > 0 || openParentheses > 0 || openBlocks > 0) command.isNested = true
        command.next = next
        this.commands.push(command)
        own.push(command)
      }
      command = { words: [], writes: [], stdin: [], next: '' }
    }
    while (this.at < this.source.length) {
      if (this.take(BLANK) || this.readRedirection(command, depth)) continue
      const operator = this.take(OPERATOR)
      if (!operator) {
        const start = this.at
        const word = this.readWord(depth)
        this.ranges?.set(word, [start, this.at])
        command.words.push(word)
        // The bars and parentheses of a bash test are not operators.
        if (word.unquoted === '[[') command.words.push({ text: this.through(' ]]', 0), unquoted: '' })
        continue
      }
      if (operator === '(') openParentheses++
      if (operator === ')' && openParentheses-- === 0 && depth > 0) break
      if (operator === '\n') this.readHeredocs(depth)
      finish(operator === '\n' || operator === ';;' ? ';' : operator)
      if (oneLine && operator === '\n' && own.at(-1)?.next !== '|') break
    }
    finish('')
    return own
  }

  private readRedirection(command: SimpleCommand, depth: number): boolean {
    const operator = this.take(REDIRECTION)
    if (!operator) return false
    if (this.source[this.at] === '(') this.expansions.push({ text: `${operator}(`, stands: 'bare' })
    this.take(BLANK)
    const target = this.readWord(depth)
    if (/^\d?<<-?$/.test(operator)) this.heredocs.push({ end: target, stdin: command.stdin })
    else if (operator.endsWith('<<<')) command.stdin.push(target.text)
    else if (/>\|?$/.test(operator) || (operator.endsWith('>&') && !/^[\d-]+$/.test(target.text)))
      command.writes.push(target)
    return true
  }

  private readWord(depth: number): Word {
    const word = { text: '', unquoted: '' }
    for (;;) {
      const char = this.source[this.at]
      if (char === "'") word.text += this.through("'").replace(/^'|'$/g, '')
      else if (char === '"') word.text += this.readDoubleQuoted(depth)
      else if (char === '\\') word.text += this.advance(2).slice(1).replace('\n', '')
      else {
        this.noteVariable(false)
        const bare = this.take(LITERAL) || this.readExpansion(depth)
        if (!bare) return word
        word.text += bare
        word.unquoted += bare.startsWith('$(') ? '$()' : bare
      }
    }
  }

  private readDoubleQuoted(depth: number): string {
    let text = ''
    this.at++
    while (this.at < this.source.length && this.source[this.at] !== '"') {
      this.noteVariable(true, text === '')
      text += this.take(QUOTED_LITERAL) || this.readExpansion(depth) || this.advance(2).replace(/^\\(["\\$`])/, '$1')
    }
    this.at++
    return text
  }

  private noteVariable(isQuoted: boolean, isFirst = false): void {
    if (this.source[this.at] !== '$') return
    VARIABLE.lastIndex = this.at
    const [text] = VARIABLE.exec(this.source) ?? []
    if (!text) return
    const isAlone = isFirst && this.source[this.at + text.length] === '"'
    this.expansions.push({ text, stands: isAlone ? 'quoted' : isQuoted ? 'in-text' : 'bare' })
  }

  private readExpansion(depth: number): string {
    const start = this.at
    if (this.source[start] === '`') return this.readInside(this.through('`'), depth)
    if (this.source[start] !== '$') return ''
    if (this.source[start + 1] === '{') return this.readInside(this.through('}'), depth)
    if (this.source.startsWith('((', start + 1)) return this.readInside(this.through('))'), depth)
    if (this.source[start + 1] !== '(' || depth >= MAX_NESTING) return this.advance(1)
    this.at += 2
    this.readList(depth + 1)
    return this.source.slice(start, this.at)
  }

  /** Finds the commands inside backticks, `${…}` or `$((…))`, and gives the text back. */
  private readInside(expansion: string, depth: number): string {
    if (expansion.startsWith('`')) this.readNested(expansion.slice(1, -1), depth, 'readList')
    else this.readNested(expansion.slice(2), depth, 'readExpansions')
    return expansion
  }

  private readNested(text: string, depth: number, read: 'readList' | 'readExpansions'): void {
    if (depth >= MAX_NESTING) return
    const reader = new ShellReader(text)
    reader[read](depth + 1)
    for (const command of reader.commands) this.commands.push(command)
  }

  /** Reads text in which only substitutions run. */
  readExpansions(depth: number): void {
    while (this.at < this.source.length) {
      if (!this.take(QUOTED_LITERAL) && !this.readExpansion(depth)) this.advance(this.source[this.at] === '"' ? 1 : 2)
    }
  }

  private readHeredocs(depth: number): void {
    for (const { end, stdin } of this.heredocs.splice(0)) {
      let body = ''
      while (this.at < this.source.length) {
        const line = this.through('\n', 0)
        if (line.trim() === end.text) break
        body += line
      }
      stdin.push(body)
      if (end.unquoted !== end.text) continue
      this.expansions.push({ text: '<<', stands: 'bare' })
      this.readNested(body, depth, 'readExpansions')
    }
  }

  private through(closing: string, skip = 1): string {
    const found = this.source.indexOf(closing, this.at + skip)
    return this.advance((found < 0 ? this.source.length : found + closing.length) - this.at)
  }

  private advance(length: number): string {
    this.at += length
    return this.source.slice(this.at - length, this.at)
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at
    return pattern.test(this.source) ? this.advance(pattern.lastIndex - this.at) : ''
  }
}
