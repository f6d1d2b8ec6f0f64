import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { ToolInputs } from './inputs'

export type FileCall =
  { tool_name: 'Write'; tool_input: ToolInputs['Write'] } | { tool_name: 'Edit'; tool_input: ToolInputs['Edit'] }

const FILE_HEADING = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$/m
const MOVE_HEADING = /^\*\*\* Move to: (.+)$/m

/** An `apply_patch` as the calls that would do the same, one for each file. A deletion is an edit that leaves nothing. */
export function callsInPatch(patch: string, cwd: string): FileCall[] {
  const parts = patch.replaceAll('\r\n', '\n').split(FILE_HEADING)
  const calls: FileCall[] = []
  for (let at = 1; at < parts.length; at += 3) {
    const [action, name = '', body = ''] = parts.slice(at, at + 3)
    calls.push(...callsOnFile(action, resolve(cwd, name.trim()), body, cwd))
  }
  return calls
}

function callsOnFile(action: string | undefined, file_path: string, body: string, cwd: string): FileCall[] {
  if (action === 'Add') return [{ tool_name: 'Write', tool_input: { file_path, content: `${side(body, '+')}\n` } }]
  const text = textOf(file_path)
  const emptied: FileCall = { tool_name: 'Edit', tool_input: { file_path, old_string: text, new_string: '' } }
  if (action === 'Delete') return [emptied]
  const edit = asOneEdit(body, text)
  const destination = MOVE_HEADING.exec(body)?.[1]?.trim()
  if (!destination) return [{ tool_name: 'Edit', tool_input: { file_path, ...edit } }]
  const content = text.replace(edit.old_string, () => edit.new_string)
  return [emptied, { tool_name: 'Write', tool_input: { file_path: resolve(cwd, destination), content } }]
}

/** The edit spans all the hunks, with what the file has between them, so that a gate can work out the whole result. */
function asOneEdit(body: string, text: string): { old_string: string; new_string: string } {
  const edit = { old_string: '', new_string: '' }
  let end = 0
  for (const hunk of body.split(/^@@.*$/m).filter((lines) => /^[+-]/m.test(lines))) {
    const before = side(hunk, '-')
    const start = before ? text.indexOf(before, end) : -1
    const isFirst = !edit.old_string && !edit.new_string
    const between = isFirst ? '' : start < 0 ? '\n' : text.slice(end, start)
    edit.old_string += before && between + before
    edit.new_string += between + side(hunk, '+')
    if (start >= 0) end = start + before.length
  }
  return edit
}

/** A hunk's lines as they were (`-`) or will be (`+`). */
function side(hunk: string, sign: '+' | '-'): string {
  const lines = hunk.split('\n').filter((line) => ['', ' ', sign].includes(line.charAt(0)))
  // An empty line is unchanged text within a hunk, and nothing around it.
  const within = lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1)
  return within.map((line) => line.slice(1)).join('\n')
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch {
    return ''
  }
}
