import { FIELD_WORDS, providesVariable } from '@/core/agents/claude-code/provided'
import type { ShellStep } from '@/core/shell/outline'
import { lineFinder } from '../../files/document-lines'
import type { GateCode } from '../../settings/gate-code'
import type { Handler } from '../../settings/hook-file'
import { canRefuse, placeIn, READS_STDIN, search, sourceName } from '../code-search'
import { type Complaint, gateRule, oncePerCode } from '../rule'

/** What a shell, a login or a terminal sets. */
const OF_THE_SYSTEM =
  /^(?:\d+|\W|_|(?:BASH|ZSH|LC|XDG|SSH|TERM|TMUX|WSL|GITHUB|COMP)\w*|HOME|PATH|USER(?:NAME|PROFILE)?|LOGNAME|SHELL(?:OPTS)?|SHLVL|LANG|(?:OLD)?PWD|TE?MP(?:DIR)?|E?UID|GROUPS|PPID|S?RANDOM|SECONDS|EPOCH\w+|LINENO|FUNCNAME|PIPESTATUS|REPLY|MAPFILE|OPT(?:ARG|IND)|IFS|OSTYPE|MACHTYPE|HOST(?:NAME|TYPE)?|COLUMNS|LINES|DISPLAY|EDITOR|(?:LOCAL)?APPDATA|CI)$/
const IN_CODE =
  /(?:\bprocess\.env\.|\b(?:process\.env|ENV|environ)\[["']|\b(?:[gG]etenv|env(?:iron)?\.get)\(["'])(\w+)/g
const SET_IN_CODE =
  /(?:\benv\.|\b(?:env|ENV|environ)\[["'])(\w+)(?:["']\])?\s*=(?!=)|\b([A-Z][A-Z\d_]+)["']?(?:=(?!=)|: )/g
const LOADS_VARIABLES = /dotenv|--env-file|\.env\b(?![.[])(?<!process\.env)/
/** The nouns that make a name one for what the hook is about. Its other words must be those of input fields. */
const SUBJECT = /^(?:tool|input|stdin|payload|prompt|command|cmd|file|filepath|event|session|notification|argument)$/
const FILLER = /^(?:claude|code|hook|bash|user|json|data|arg|param|output|result|success|text|edited|changed|current)$/

const FIRST_ARGUMENT = /\b(sys\.argv\[1\]|process\.argv\[2\])/g
const MAY_READ = /^(?:[ef]?grep|rg|awk|sed|head|tail|tee|xargs|node|python[\d.]*|ruby|perl|\$.*)$/

const unassignedReads = oncePerCode(readsOf)

export const unsetVariable = gateRule('unset-variable', ({ handler, code }, { project }) => {
  if (handler.agent) return unsetUnderCodex(handler, code)
  const isPlugin = !!handler.pluginRoot || handler.source === 'skill'
  if (!isPlugin && /\$\{?CLAUDE_PLUGIN_ROOT\}?"?\//.test(handler.command)) {
    return {
      message: 'CLAUDE_PLUGIN_ROOT is set only for the hooks of a plugin, so the script is not found.',
      fix: 'Use "$CLAUDE_PROJECT_DIR" or the full path.',
    }
  }
  if (handler.entry.shell === 'powershell') return
  const unset = unassignedReads(code).filter(
    ({ name }) => !(name in project.env || name in process.env || providesVariable(name, handler.event, isPlugin)),
  )
  const readsStdin = getsStdin(code)
  // An optional `LOG_FILE` is a setting. One in Claude Code's name, or all that a guard goes by, was meant as input.
  const isMeant = (name: string) => /^(?:CLAUDE|TOOL)_/.test(name) || (!readsStdin && canRefuse(code))
  const input = unset.find(({ name, isOptional }) => namesInput(name) && (!isOptional || isMeant(name)))
  if (input) {
    const isFallback = readsStdin && (input.isOptional || isMeant(input.name))
    return {
      // A program that is handed an empty argument may still read its input.
      severity: isFallback ? 'note' : input.file || code.scripts.length === 0 ? 'error' : 'warning',
      message: `${sourceName(input.file)} reads ${input.name}, which Claude Code never sets${isFallback ? '' : ', so it works on an empty value'}.`,
      fix: "Read the hook's JSON from stdin, as in: jq -r .tool_input.file_path",
      at: placeIn(input),
    }
  }
  const argument = !readsStdin && canRefuse(code) ? emptyArgument(code) : undefined
  if (argument) {
    return {
      severity: 'warning',
      message: `${sourceName(argument.file)} reads ${argument.name} and never its stdin, but the hook gives it no argument, so it works on an empty value.`,
      fix: "Read the hook's JSON from stdin, as in: jq -r .tool_input.command",
      at: placeIn(argument),
    }
  }
  const other = unset.find(({ isOptional }) => !isOptional)
  if (!other) return
  return {
    // It may be in the environment that Claude Code is started with.
    severity: canRefuse(code) ? 'warning' : 'note',
    message: `${sourceName(other.file)} reads ${other.name}, which is not set by the gate, the settings, this shell or, on ${handler.event}, Claude Code.`,
    fix: 'Correct the name, give it a default, or set it under "env" in the settings.',
    at: placeIn(other),
  }
})

/** Where a script that is started with no argument reads its first. */
function emptyArgument({ scripts, trail, sources }: GateCode) {
  const steps = trail.shells.flatMap(({ file, outline }) => (file ? outline.steps : []))
  const mayRead = ({ call, input }: ShellStep) =>
    input === 'stdin' && (call.isScript || MAY_READ.test(call.target.text))
  if (steps.some((step) => mayRead(step) || (step.call.target.text === 'set' && step.words[1]?.value === '--'))) return
  for (const { call, path: file } of scripts) {
    if (call.args.length > 0 || call.launchers.includes('xargs')) continue
    const outline = trail.shells.find((shell) => shell.file === file)?.outline
    const read = outline?.reads.find(({ name, inFunction }) => name === '1' && !inFunction)
    if (read) return { name: '$1', file, line: read.line }
    if (outline) continue
    const own = sources.filter((source) => source.file === file)
    const found = search(own, FIRST_ARGUMENT)
    if (found?.at) return { name: found.found, ...found.at }
  }
}

function unsetUnderCodex({ command }: Handler, code: GateCode): Complaint<'error' | 'warning'> | undefined {
  const read = unassignedReads(code).find(({ name, isOptional }) => name === 'CLAUDE_PROJECT_DIR' && !isOptional)
  if (!read) return
  return {
    severity: !read.file && /CLAUDE_PROJECT_DIR\}?"?\//.test(command) ? 'error' : 'warning',
    message: `${sourceName(read.file)} reads CLAUDE_PROJECT_DIR, which Codex does not set.`,
    fix: 'Use "$(git rev-parse --show-toplevel)".',
    at: placeIn(read),
  }
}

function namesInput(name: string): boolean {
  const words = name.toLowerCase().split('_')
  const isIn = (word: string, list: RegExp) => list.test(word.replace(/s$/, '')) || list.test(word)
  const isKnown = (word: string) => isIn(word, SUBJECT) || isIn(word, FILLER) || FIELD_WORDS.has(word.replace(/s$/, ''))
  return (
    /^(?:CLAUDE_)?TOOL_(?:INPUT|RESPONSE)/.test(name) ||
    (words.some((word) => isIn(word, SUBJECT)) && words.every(isKnown))
  )
}

function getsStdin({ trail, text }: GateCode): boolean {
  const steps = trail.shells.flatMap(({ outline }) => outline.steps)
  const reads = ({ call, input }: ShellStep) => input === 'stdin' && /^(?:cat|jq|read)$/.test(call.target.text)
  return READS_STDIN.test(text) || steps.some(reads)
}

function readsOf({ trail, sources, text }: GateCode) {
  const assigned = new Set(trail.shells.flatMap(({ outline }) => [...outline.assigned.keys()]))
  // The command's own words are expanded before any script runs.
  const inCommand = trail.shells[0]?.outline.assigned
  for (const [, a, b] of text.matchAll(SET_IN_CODE)) assigned.add(a ?? b ?? '')
  const reads = [
    ...trail.shells.flatMap(({ file, outline }) => outline.reads.map((read) => ({ ...read, file }))),
    ...sources.flatMap(({ file, text }) => {
      const lineAt = lineFinder(text)
      return Array.from(text.matchAll(IN_CODE), ({ 0: read, 1: name = '', index }) => {
        const isOptional = !read.startsWith('environ[') || text.includes(`${name}" in `)
        return { name, file, line: lineAt(index), isOptional }
      })
    }),
  ]
  for (const { file, text } of sources) {
    const taken = /\{([\w\s,]{1,200})\} = process\.env\b(?![.[])/.exec(text)
    for (const name of taken?.[1]?.match(/\w+/g) ?? [])
      reads.push({ name, file, line: lineFinder(text)(taken?.index ?? 0), isOptional: true })
  }
  const optional = new Set(reads.flatMap(({ name, isOptional }) => (isOptional ? name : [])))
  const loadsMore = trail.loadsUnseen || LOADS_VARIABLES.test(text)
  return reads
    .filter(({ name, file }) => !(file ? assigned.has(name) : inCommand?.has(name)) && !OF_THE_SYSTEM.test(name))
    .filter(({ name }) => !loadsMore || (name.startsWith('CLAUDE_') && namesInput(name)))
    .map((read) => ({ ...read, isOptional: optional.has(read.name) }))
}
