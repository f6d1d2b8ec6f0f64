import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { HookInputOf } from './inputs'
import { isRehearsal, projectDir, scriptName } from './surroundings'

/** Where the agent can write a reason in passing. Other inputs would carry it into a file or a post. */
function spokenText(input: HookInputOf): { text: unknown; where: string } | null {
  // Copilot CLI does not pass on the last message.
  if ('last_assistant_message' in input)
    return { text: input.last_assistant_message, where: 'end your message with the line `' }
  if ('prompt' in input) return { text: input.prompt, where: 'add the line `' }
  if ('tool_name' in input && input.tool_name === 'Bash') {
    return { text: input.tool_input.command, where: 'run it again with the comment `# ' }
  }
  return null
}

function reasonFile(): string {
  return join(projectDir(), `${scriptName()}.bypass`)
}

export function describeWayOut(input: HookInputOf): string {
  const spoken = spokenText(input)
  return spoken
    ? `If this block is wrong, ${spoken.where}bypass ${scriptName()}: <why>\`.`
    : `If this block is wrong, write why in ${reasonFile()} and try again. The file is good for one call.`
}

/** The reason that was written for going past this gate, if any. */
export function writtenReason(input: HookInputOf): string | null {
  const text = String(spokenText(input)?.text ?? '')
  const marker = `bypass ${scriptName()}:`
  const at = text.lastIndexOf(marker)
  const reason = at < 0 ? takeReasonFile() : (text.slice(at + marker.length).split('\n', 1)[0] ?? '')
  const trimmed = reason.trim().replace(/`$/, '')
  // One word is no reason, and neither is the instruction quoted back.
  return /\S\s+\S|\P{ASCII}{4}/u.test(trimmed) && !trimmed.startsWith('<why>') ? trimmed : null
}

function takeReasonFile(): string {
  if (process.env.GATEWATCH_REPLAY === '1' || !existsSync(reasonFile())) return ''
  if (isRehearsal()) return readFileSync(reasonFile(), 'utf8')
  // Only one of several parallel calls can rename the file.
  const taken = `${reasonFile()}.${process.pid}`
  try {
    renameSync(reasonFile(), taken)
    return readFileSync(taken, 'utf8')
  } catch {
    return ''
  } finally {
    rmSync(taken, { force: true })
  }
}
