import { accessSync, constants, readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { splitPluginCommand } from '@/core/shell/plugin-command'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { type AgentName, agentLabel } from '@/core/vocabulary'
import { isWithin } from '../files/paths'
import { realPathOf } from '../files/read-file'
import { askGit } from '../repos/ask-git'
import { checkoutOf } from '../repos/repo'
import type { GateCode } from '../settings/gate-code'
import { agentOf, type Handler, type HookFile, type Origin, type Project } from '../settings/hook-file'
import { pluginCache } from '../settings/plugins'

// Wrapping lengthens a command, and Linux refuses an argument over 128 KB.
const MAX_WRAPPED_BYTES = 100_000

/** A command that is only comments, or that starts with a bare `exit` or with a look at `$?`. */
const SEES_EARLIER_STATUS = /^(?:\s|#.*(?:\n|$))*(?:$|exit[ \t]*(?:$|[;\n#])|[^\s#;&|][^;&|\n]*\$\?)/

const TELLTALES: {
  pattern: RegExp
  difference: (agent: string) => string
  only?: NodeJS.Platform
  agents?: AgentName[]
}[] = [
  {
    pattern: /\$\{?PPID\b|\b(?:process|Process|Deno)\.ppid\b|\b[gG]etppid\b|\bparent_id\(/,
    difference: () => 'its parent would be the tap',
  },
  {
    pattern: /\/dev\/(?:std(?:in|out|err)|fd\/[012])\b|\/proc\/(?:self|\$\$)\/fd\b/,
    difference: (agent) => `that opens on the tap's pipes but not on ${agent}'s sockets`,
    // The others give a hook pipes.
    agents: ['claude-code', 'gemini'],
    // Elsewhere, opening such a path copies the descriptor, whatever it is.
    only: 'linux',
  },
]

/** Why `install` never rewrites a handler of this kind, or null. */
export function kindObstacle(handler: Handler): string | null {
  const { source, type, entry } = handler
  if (source === 'managed') return 'it is in managed settings'
  if (type !== 'command') return `it is a hook of type ${type}`
  if (entry.shell === 'powershell' && !entry.args) return 'it runs in PowerShell'
  return handler.command.includes('${user_config.') ? "it is handed a plugin's options, which may be secret" : null
}

/** Why a program that runs without a shell would notice one in between, or null. */
export function execObstacle({ entry }: Handler, code: GateCode, { env }: Project): string | null {
  if (!entry.args) return null
  const dropped = Object.keys(env).find((name) => !/^[A-Za-z_]\w*$/.test(name))
  if (dropped) return `a shell would drop the variable ${dropped} from its environment`
  const text = code.scripts.find(({ call }) => call.target.text === entry.command)?.text
  return typeof text === 'string' && !text.startsWith('#!')
    ? 'it has no #! line, so it fails now and a shell would run it'
    : null
}

/** Whether a file is somebody else's, and is updated by `git pull`, which refuses to overwrite an edit. */
export function checkoutObstacle({ file, source, pluginRoot }: Origin, configDir: string): string | null {
  const path = realPathOf(file)
  const isUpdated = pluginRoot
    ? !isWithin(realPathOf(pluginCache(configDir)), path)
    : source === 'agent' || source === 'skill'
  const checkout = isUpdated ? checkoutOf(dirname(path)) : null
  if (!checkout) return null
  // An agent or a skill in the same checkout as the folder that lists it is as much the owner's as the settings are.
  if (!pluginRoot && checkout === checkoutOf(realPathOf(file.replace(/^(.*)\/(?:agents|skills|commands)\/.*/s, '$1'))))
    return null
  const isUntracked = askGit(checkout, ['ls-files', '--', path])?.length === 0
  return isUntracked ? null : 'it runs from a git checkout, where an edit could make the next update fail'
}

/** Why wrapping would change what this gate does, or null. */
export function behaviourObstacle(handler: Handler, code: GateCode): string | null {
  const { command } = handler
  if (command.includes('\0') || Buffer.byteLength(wrapCommand(command)) > MAX_WRAPPED_BYTES) {
    return 'its command could not be passed to a shell once wrapped'
  }
  if (SEES_EARLIER_STATUS.test(splitPluginCommand(command).command))
    return "it would take on the wrapper's exit status where Gatewatch is absent"
  for (const { pattern, difference, only, agents } of TELLTALES) {
    if ((only && only !== process.platform) || agents?.includes(agentOf(handler)) === false) continue
    for (const { file, text } of code.sources) {
      const found = pattern.exec(text)?.[0]
      if (found)
        return `${file ? basename(file) : 'its command'} uses ${found.replace('{', '')}, and ${difference(agentLabel(agentOf(handler)))}`
    }
  }
  const [unseen] = code.unseen
  return unseen ? `its inline code starts ${basename(unseen)}, which could not be found and checked` : null
}

/** A wrapper that was changed by hand can be neither taken off nor safely wrapped again. */
export function editedWrapperObstacle({ command }: Handler): string | null {
  return /\.gatewatch\/(?:tap|record)/.test(command)
    ? 'its wrapper was edited by hand; put the plain command back'
    : null
}

/** Why a file cannot be rewritten exactly, or null. */
export function fileObstacle(
  hookFile: HookFile,
  isToChange = hookFile.handlers.length > 0,
): { line: number; reason: string } | null {
  const { file, text, problems } = hookFile
  const problem = problems.find(({ fatal, kind }) => fatal || kind === 'unreadable')
  if (problem?.fatal)
    return { line: problem.line, reason: `${agentLabel(agentOf(hookFile))} rejects this file: ${problem.detail}` }
  if (problem) return { line: 1, reason: problem.detail }
  if (!isToChange) return null
  if (!readFileSync(file).equals(Buffer.from(text))) return { line: 1, reason: 'it is not saved as UTF-8' }
  try {
    for (const path of [file, dirname(realPathOf(file))]) accessSync(path, constants.W_OK)
    return null
  } catch {
    return { line: 1, reason: 'it is read-only' }
  }
}
