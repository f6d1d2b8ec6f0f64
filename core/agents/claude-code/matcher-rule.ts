import { posix } from 'node:path'
import picomatch from 'picomatch'
import { commandsAndExpansions, type Word } from '../../shell/commands'
import { endOfOptions, programWords, WRAPPERS } from '../../shell/programs'
import type { HookInput } from '../../wire/run'
import { doubtIn, variablesSetIn } from './matcher-doubt'
import { fitsPieces, patternMatches } from './matcher-pattern'
import { TOOLS } from './tools'

/** A permission rule, `Tool` or `Tool(specifier)`, in its two parts. Null for text of any other shape. */
export function parseRule(rule: string): { tool: string; specifier: string } | null {
  const [, tool, specifier = ''] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? []
  return tool ? { tool: tool === 'Task' ? 'Agent' : tool, specifier } : null
}

export function ruleIsFor(rule: string, tool: string): boolean {
  return parseRule(rule)?.tool === (tool === 'Task' ? 'Agent' : tool)
}

export function ruleCoversEdit(rule: string, file: string): boolean {
  const edit = { hook_event_name: 'PreToolUse', cwd: '/repo', tool_input: { file_path: file } }
  return TOOLS.write.some((tool) => ruleMatches(rule, { ...edit, tool_name: tool }))
}

export function ruleMatches(rule: string, input: HookInput): boolean {
  if (typeof input.tool_name !== 'string' || !ruleIsFor(rule, input.tool_name)) return false
  const specifier = parseRule(rule)?.specifier ?? ''
  if (specifier === '' || specifier === '*') return true
  const fields: Record<string, unknown> = Object(input.tool_input)
  const path = fields.file_path ?? fields.notebook_path
  if (typeof fields.command === 'string') return commandMatches(specifier, fields.command)
  if (typeof path === 'string') return pathMatches(specifier, path, String(input.cwd ?? '/'))
  if (typeof fields.url === 'string') {
    return URL.canParse(fields.url) && wildcardMatches(specifier, `domain:${new URL(fields.url).hostname}`)
  }
  return wildcardMatches(specifier, String(fields.subagent_type ?? fields.skill ?? fields.pattern ?? ''))
}

/** The programs that Claude Code looks behind. */
const LAUNCHER = /^(?:builtin|command|env|exec|nice|nohup|stdbuf|sudo|time|timeout|xargs)$/

/**
 * Any part of a compound command may match, and leading assignments and launchers do not count. Where Claude Code
 * cannot tell what will run, it starts the hook.
 */
function commandMatches(specifier: string, command: string): boolean {
  const pattern = specifier.replace(/:\*$/, ' *')
  const parsed = commandsAndExpansions(command)
  const values = variablesSetIn(parsed.commands)
  const doubt = doubtIn(command, parsed, values)
  const asksForArguments = !/^\S+(?: \*)?$/.test(pattern)
  if (doubt === 'everything' || (doubt === 'arguments' && asksForArguments)) return true
  const fits = (words: Word[]) => {
    const line = words.map(({ text }) => values.get(text) ?? text).join(' ')
    return wildcardMatches(pattern, line) || pattern === `${line} *`
  }
  return parsed.commands.some((simple) => {
    const { words } = programWords(simple)
    return fits(words) || fits(launchedWords(words))
  })
}

function launchedWords(words: Word[]): Word[] {
  let at = 0
  for (let name = words[0]?.text ?? ''; LAUNCHER.test(name); name = words[at]?.text ?? '') {
    const takesValue = WRAPPERS.get(name)
    at = endOfOptions(words, at + 1, (flag) => takesValue?.test(flag))
  }
  return words.slice(at)
}

function pathMatches(specifier: string, path: string, cwd: string): boolean {
  const isAbsolute = specifier.startsWith('//')
  const glob = specifier.includes('/') ? specifier.replace(/^~\//, '**/').replace(/^\.?\/+/, '') : `**/${specifier}`
  const relative = posix.relative(isAbsolute || specifier.startsWith('~/') ? '/' : cwd, posix.resolve(cwd, path))
  return glob !== '' && patternMatches(picomatch.makeRe(glob, { dot: true }).source, relative)
}

const wildcardMatches = (pattern: string, text: string): boolean => fitsPieces(pattern.split('*'), text)
