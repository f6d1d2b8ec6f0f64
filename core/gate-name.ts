import { createHash } from 'node:crypto'
import { uniq } from 'es-toolkit'
import { parseModCommand } from './mod-command'
import { type Invocation, invocations, SCRIPT_EXTENSION } from './shell/invocations'
import { launchedCall } from './shell/launched-scripts'
import { splitPluginCommand } from './shell/plugin-command'
import { baseName } from './shell/programs'

const MAX_NAME_LENGTH = 80
const MAX_PLAIN_ARGUMENTS = 4
const MAX_LABEL_WORDS = 6

/** Commands that prepare for a gate or tidy up after it, and so say nothing about which gate it is. */
const SCAFFOLDING = /^(?:cd|test|\[\[?|true|false|:|exit|set|export|command|which|type|source|\.|read|mkdir|sleep)$/
/** Commands that many different inline gates are made of. */
const UTILITY =
  /^(?:echo|printf|cat|jq|[ef]?grep|rg|sed|awk|head|tail|tee|tr|cut|wc|sort|date|rm|cp|mv|ls|find|touch|git|curl|pwd|dirname|basename|eval|node|python[\d.]*|ruby|perl|bun|bash|sh|pwsh|powershell|osascript|notify-send)$/
const GENERIC_STEM = /^(?:main|index|cli|__main__|hook|run|dist|build|src|bin|lib|cmd|scripts?|hooks|\.claude)$/
/** A script that only starts the gate that its argument names. */
const DISPATCHER = /^(?:run|run[-_]hooks?|hook[-_]runner|run[-_]with[-_]\w+)$/
/** A flag whose value chooses the gate. Other flags tune it, and change without making it another gate. */
const SELECTOR_FLAG = /^--(?:hook|gate|guard|rule|check|policy|handler|name|mode|type)(?:=(.*))?$/
/** Known to take no value, so the word after it is still a plain argument. */
const QUIET_FLAG = /^(?:-[sqy]|--silent|--quiet|--yes|--)$/
const PLAIN_ARGUMENT = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_:./-]*$/u
const SENTENCE = /^(?:\p{Lu}[\p{L}'-]*[,:]? [\p{L}$]|\p{Lo}{4})/u

/**
 * A gate's readable name, from its unwrapped and masked command alone. A prompt hook's command is its prompt, and an
 * http hook's is its URL.
 */
export function gateName(named: string): string {
  const mod = parseModCommand(named)
  if (mod) return `${mod.plugin}:${mod.event}`
  const { plugin, command } = splitPluginCommand(named)
  return plugin ? `${plugin.slice(0, MAX_NAME_LENGTH)}:${ownName(command.trim())}` : ownName(command.trim())
}

/** Whether a shell could run it: it is neither a mod's stand-in nor, by its looks, a prompt or a URL. */
export function isShellCommand(named: string): boolean {
  const text = splitPluginCommand(named).command.trim()
  return !parseModCommand(named) && !/^https?:\/\//.test(text) && !SENTENCE.test(text)
}

function ownName(text: string): string {
  const name = urlName(text) ?? (SENTENCE.test(text) ? labelled(words(text), text) : shellName(text))
  return name.length > MAX_NAME_LENGTH ? labelled([...name].slice(0, MAX_NAME_LENGTH / 2).join(''), name) : name
}

function urlName(text: string): string | undefined {
  if (/^\$\{?\w+\}?$/.test(text)) return words(text)
  return /^https?:\/\/(?:[^/@\s]*@)?([^\s?#]+)\S*$/.exec(text.slice(0, 2000))?.[1]?.replace(/\/$/, '')
}

function shellName(text: string): string {
  const calls = invocations(text)
    .map(launchedCall)
    .filter((call) => !isScaffolding(call))
  const scripts = calls.filter((call) => call.isScript)
  if (scripts.length > 0) return uniq(scripts.map(callName)).join(' + ')

  const programs = calls.filter(({ target }) => !UTILITY.test(baseName(target.text)) && /^[\w@/]/.test(target.text))
  const comment = words(/^#(?!!)(.*)/.exec(text)?.[1] ?? '')
  if (comment) return comment
  if (programs.length > 0 && programs.length === calls.length) return uniq(programs.map(callName)).join(' + ')
  const label = programs[0] ? callName(programs[0]) : firstMessage(calls) || utilityName(calls[0])
  return labelled(label, text)
}

function isScaffolding({ target, args, launchers }: Invocation): boolean {
  const loadsEnvironment =
    /^(?:source|\.)$/.test(launchers.at(-1) ?? '') && /(?:rc|env|profile|activate|nvm\.sh)$/.test(target.text)
  return loadsEnvironment || SCAFFOLDING.test(target.text) || (target.text === 'cat' && args.length === 0)
}

function callName(call: Invocation): string {
  const plain = plainArguments(call)
  if (plain.length > 0 && DISPATCHER.test(stem(call.target.text))) return plain.join(' ')
  return [targetName(call), ...plain].join(' ')
}

function targetName({ target, isScript }: Invocation): string {
  const own = stem(target.text).replace(/(?<=.)@.*/, '')
  if (!isScript || !GENERIC_STEM.test(own)) return own || 'inline'
  // `guard/dist/index.js` is `guard`. Folders above `.claude` or a variable differ from repo to repo.
  const folders = target.text.split('/').slice(0, -1).reverse()
  const folder = folders.find((name) => name === '.claude' || !GENERIC_STEM.test(name))
  return folder && PLAIN_ARGUMENT.test(folder) ? folder : own
}

function plainArguments({ args }: Invocation): string[] {
  const plain: string[] = []
  let afterFlag = false
  for (const [index, { text }] of args.entries()) {
    const selector = SELECTOR_FLAG.exec(text)
    afterFlag ||= text.startsWith('-') && !QUIET_FLAG.test(text)
    if (selector) plain.push(selector[1] ?? args[index + 1]?.text ?? '')
    else if (!afterFlag) plain.push(SCRIPT_EXTENSION.test(text) ? stem(text) : text)
  }
  return plain.filter((text) => PLAIN_ARGUMENT.test(text)).slice(0, MAX_PLAIN_ARGUMENTS)
}

function firstMessage(calls: Invocation[]): string {
  const said = calls.filter(({ target }) => /^(?:echo|printf)$/.test(target.text)).flatMap(({ args }) => args)
  const messages = said.map(({ text }) => {
    const message = /"\w*(?:reason|message|context)"\s*:\s*"([^"]*)/i.exec(text)?.[1] ?? text
    return words(message.replace(/\$\{?\w+|^\W*(?:blocked|error|warning)\b/gi, ''))
  })
  return messages.find((message) => message.includes('-')) ?? ''
}

function utilityName(call: Invocation | undefined): string {
  return call ? words(callName(call)) : ''
}

function stem(path: string): string {
  return baseName(path).replace(SCRIPT_EXTENSION, '')
}

function words(text: string): string {
  const found = text
    .slice(0, 500)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
  return (found ?? []).slice(0, MAX_LABEL_WORDS).join('-')
}

/** Inline gates can share their first words, so a digest of the whole text tells them apart. */
function labelled(label: string, text: string): string {
  return `${label || 'inline'}-${createHash('sha256').update(text).digest('hex').slice(0, 4)}`
}
