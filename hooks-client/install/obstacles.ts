import { accessSync, constants, readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { realPathOf } from '../files/read-file'
import type { GateCode } from '../settings/gate-code'
import { type Handler, type HookFile, isShellForm } from '../settings/hook-file'

// Wrapping lengthens a command, and Linux refuses an argument over 128 KB.
const MAX_WRAPPED_BYTES = 100_000

/** A command that is only comments, or that starts with a bare `exit` or with a look at `$?`. */
const SEES_EARLIER_STATUS = /^(?:\s|#.*(?:\n|$))*(?:$|exit[ \t]*(?:$|[;\n#])|[^\s#;&|][^;&|\n]*\$\?)/

const TELLTALES: { pattern: RegExp; difference: string; only?: NodeJS.Platform }[] = [
  {
    pattern: /\$\{?PPID\b|\b(?:process|Process|Deno)\.ppid\b|\b[gG]etppid\b|\bparent_id\(/,
    difference: 'its parent would be the tap',
  },
  {
    pattern: /\/dev\/(?:std(?:in|out|err)|fd\/[012])\b|\/proc\/(?:self|\$\$)\/fd\b/,
    difference: "that opens on the tap's pipes but not on Claude Code's sockets",
    // Elsewhere, opening such a path copies the descriptor, whatever it is.
    only: 'linux',
  },
]

/** Why `install` never rewrites a handler of this kind, or null for a shell command in a settings file. */
export function kindObstacle(handler: Handler): string | null {
  const { source, type, entry } = handler
  if (source === 'plugin') return 'it belongs to a plugin'
  if (source === 'managed') return 'it is in managed settings'
  if (handler.conditional) return `it is in the frontmatter of ${source === 'agent' ? 'an agent' : 'a skill'}`
  if (type !== 'command') return `it is a hook of type ${type}`
  if (!isShellForm(handler)) return entry.args ? 'it runs without a shell' : 'it runs in PowerShell'
  return null
}

/** Why wrapping would change what this gate does, or null. */
export function behaviourObstacle({ command }: Handler, code: GateCode): string | null {
  if (command.includes('\0') || Buffer.byteLength(wrapCommand(command)) > MAX_WRAPPED_BYTES) {
    return 'its command could not be passed to a shell once wrapped'
  }
  if (SEES_EARLIER_STATUS.test(command)) return "it would take on the wrapper's exit status where Gatewatch is absent"
  for (const { pattern, difference, only } of TELLTALES) {
    if (only && only !== process.platform) continue
    for (const { file, text } of code.sources) {
      const found = pattern.exec(text)?.[0]
      if (found) return `${file ? basename(file) : 'its command'} uses ${found.replace('{', '')}, and ${difference}`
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

/** Why a settings file cannot be rewritten exactly, or null. */
export function fileObstacle({ file, text, problems, handlers }: HookFile): { line: number; reason: string } | null {
  const problem = problems.find(({ fatal, kind }) => fatal || kind === 'unreadable')
  if (problem?.fatal) return { line: problem.line, reason: `Claude Code rejects this file: ${problem.detail}` }
  if (problem) return { line: 1, reason: problem.detail }
  if (handlers.length === 0) return null
  if (!readFileSync(file).equals(Buffer.from(text))) return { line: 1, reason: 'it is not saved as UTF-8' }
  try {
    for (const path of [file, dirname(realPathOf(file))]) accessSync(path, constants.W_OK)
    return null
  } catch {
    return { line: 1, reason: 'it is read-only' }
  }
}
