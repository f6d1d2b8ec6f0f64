import { distance } from 'fastest-levenshtein'
import { matcherNames } from '@/core/agents/claude-code/matcher'
import { inputFields, toolFields } from '@/core/agents/claude-code/provided'
import type { Handler } from '../../settings/hook-file'
import { canRefuse, placeIn, sourceName } from '../code-search'
import { fieldsRead } from '../fields-read'
import { gateRule } from '../rule'

const MAX_READS = 200

export const unknownField = gateRule('unknown-field', ({ handler, code }, { gates }) => {
  const reads = fieldsRead(code).slice(0, MAX_READS)
  if (reads.length === 0 || !inputFields(handler.event)) return
  const provided = (file: string | null) => {
    // A script that serves several hooks reads the fields of each.
    const sharing = gates.filter((gate) =>
      file ? gate.code.trail.files.has(file) : gate.handler.command === handler.command,
    )
    const tools = sharing.map(({ handler }) => fieldsOfTools(handler))
    return {
      own: sharing.flatMap(({ handler }) => inputFields(handler.event) ?? []),
      ofTool: tools.includes(null) ? null : (tools.flat() as string[]),
    }
  }
  const byFile = new Map([...new Set(reads.map(({ file }) => file))].map((file) => [file, provided(file)]))
  const isAmiss = ({ path: [field = '', inner], file }: (typeof reads)[number]) => {
    const { own = [], ofTool = null } = byFile.get(file) ?? {}
    return !own.includes(field) || (field === 'tool_input' && !!inner && !!ofTool && !ofTool.includes(inner))
  }
  const names = reads.map(({ path }) => path.join('.'))
  const tellsEventsApart = names.includes('hook_event_name')
  for (const read of reads.filter(isAmiss)) {
    const { path, file, line } = read
    const isInner = path[0] === 'tool_input' && !!inputFields(handler.event)?.includes('tool_input')
    const name = path.slice(0, isInner ? 2 : 1).join('.')
    const meant = likeliest(name, handler)
    const beside = reads.filter((other) => other.file === file && other.line === line && !isAmiss(other))
    const isFallback =
      (!read.isListed && beside.some((other) => other.path.length >= path.length)) ||
      (meant && names.some((other) => other.startsWith(meant)))
    // One that branches on the event or the tool may be written for more than it is wired to.
    if (isFallback || (isInner ? names.includes('tool_name') && !meant : tellsEventsApart && !meant)) continue
    const owner = isInner ? `${handler.matcher} call` : `${handler.event} input`
    return {
      // Beside fields that exist, a logger only records one blank.
      severity: canRefuse(code) || reads.every(isAmiss) ? 'warning' : 'note',
      message: `${sourceName(file)} reads ${name}, which no ${owner} has, so it is always empty.`,
      fix: meant
        ? `Read ${meant}.`
        : `Read one of ${(isInner ? fieldsOfTools(handler) : inputFields(handler.event))?.slice(0, 8).join(', ')}.`,
      at: placeIn(read),
    }
  }
})

function fieldsOfTools({ matcher, event }: Handler): string[] | null {
  const fields = inputFields(event)?.includes('tool_input') ? toolFields(matcherNames(matcher ?? '', event) ?? []) : []
  return fields && [...new Set(fields)]
}

/** The field that shares most of a mistaken name, if any shares enough. */
function likeliest(name: string, handler: Handler): string | undefined {
  const bare = (text: string) => text.replace(/^tool_input\.|_/g, '').toLowerCase()
  const inner = (fieldsOfTools(handler) ?? ['command', 'file_path']).map((field) => `tool_input.${field}`)
  const wanted = bare(name)
    .replace(/result|output/, 'response')
    .replace(/param(?:eter)?s|arg(?:ument)?s/, 'input')
    .replace('cmd', 'command')
  const gap = (field: string) => {
    const isPart = wanted.length > 3 && (bare(field).includes(wanted) || wanted.includes(bare(field)))
    return (distance(wanted, bare(field)) / Math.max(wanted.length, bare(field).length)) * (isPart ? 0.5 : 1)
  }
  const fields = [...(name.startsWith('tool_input.') ? [] : (inputFields(handler.event) ?? [])), ...inner]
  return fields.filter((field) => gap(field) < 0.45).sort((a, b) => gap(a) - gap(b))[0]
}
