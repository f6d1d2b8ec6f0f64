import { basename } from 'node:path'
import { wrapCommand } from '../protocol/wrapped-command'
import type { GateCode } from '../settings/gate-code'
import { type Handler, isShellForm } from '../settings/hook-file'

// Quoting lengthens a command, and Linux refuses an argument over 128 KB.
const MAX_WRAPPED_BYTES = 100_000

const TELLTALES: [RegExp, string][] = [
  [/\$\{?PPID\b|\b(?:process|Process|Deno)\.ppid\b|\b[gG]etppid\b|\bparent_id\(/, 'its parent would be the tap'],
  [
    /\/dev\/(?:std(?:in|out|err)|fd\/[012])\b|\/proc\/(?:self|\$\$)\/fd\b/,
    "that opens on the tap's pipes but not on Claude Code's sockets",
  ],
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
    return 'its command could not be passed to a shell once quoted'
  }
  for (const [pattern, difference] of TELLTALES) {
    for (const { file, text } of code.sources) {
      const found = pattern.exec(text)?.[0]
      if (found) return `${file ? basename(file) : 'its command'} uses ${found.replace('{', '')}, and ${difference}`
    }
  }
  return null
}

/** A wrapper whose quoting was broken by hand can be neither taken off nor safely wrapped again. */
export function editedWrapperObstacle({ command }: Handler): string | null {
  return command.includes('.gatewatch/tap') ? 'its wrapper was edited by hand; put the plain command back' : null
}
