import type { z } from 'zod'
import { claudeCode } from '@/core/agents/claude-code/adapter'
import { isHookEvent } from '@/core/agents/claude-code/events'
import { pluginCommand, splitPluginCommand } from '@/core/shell/plugin-command'
import { unwrapCommand, unwrapWords } from '@/core/shell/wrapped-command'
import { isRecord } from '../files/json'
import type { DocumentPath, Handler, HookFile, Origin, Problem } from './hook-file'
import { groupSchema, handlerSchema } from './schemas'

/** Rather than run without one of these guards, Claude Code ignores the whole file that gets it wrong. */
const STRICT_EVENTS = claudeCode.eventsOf('before-tool', 'permission')

type LineOf = HookFile['lineOf']

/** The handlers in a document's `hooks` value, and what Claude Code would object to. */
export function readHooks(hooks: unknown, origin: Origin, lineOf: LineOf): Pick<HookFile, 'handlers' | 'problems'> {
  const handlers: Handler[] = []
  const problems: Problem[] = []
  const objectTo = (path: DocumentPath, detail: string, command?: string) => {
    const event = path[1]?.toString()
    const fatal = event === undefined || STRICT_EVENTS.includes(event)
    problems.push({ kind: 'invalid-entry', line: lineOf(path), detail, fatal, event, command })
  }
  const passes = (schema: z.ZodType, value: unknown, path: DocumentPath) => {
    const issue = schema.safeParse(value).error?.issues[0]
    if (issue) objectTo([...path, ...(issue.path as DocumentPath)], describeSettingsIssue(issue), handlerText(value))
    return !issue
  }

  if (Array.isArray(hooks) && hooks.length > 0) objectTo(['hooks'], '"hooks" must be an object of events, not a list')
  if (!isRecord(hooks)) return { handlers, problems }
  problems.push(...misplacedEvents(hooks.hooks, ['hooks', 'hooks'], lineOf))
  for (const [event, groups] of Object.entries(hooks)) {
    const eventPath = ['hooks', event]
    if (groups === null || event === 'hooks') continue
    if (!isHookEvent(event)) {
      const line = lineOf(eventPath)
      if (typeof groups === 'object') problems.push({ kind: 'unknown-event', line, detail: event, fatal: false })
      continue
    }
    if (!Array.isArray(groups)) objectTo(eventPath, 'expected a list of groups')
    for (const [groupIndex, group] of (Array.isArray(groups) ? groups : [groups]).entries()) {
      const groupPath = Array.isArray(groups) ? [...eventPath, groupIndex] : eventPath
      const isValidGroup = Array.isArray(groups) && passes(groupSchema, group, groupPath)
      if (!isRecord(group)) continue
      const matcher = typeof group.matcher === 'string' ? group.matcher : null
      // A handler outside a group never runs, but it is still a gate that its owner believes in.
      for (const [index, entry] of (Array.isArray(group.hooks) ? group.hooks : [group]).entries()) {
        const path = Array.isArray(group.hooks) ? [...groupPath, 'hooks', index] : groupPath
        const invalid = !(isValidGroup && passes(handlerSchema, entry, path))
        if (!isRecord(entry) || !handlerText(entry)) continue
        const line = lineOf([...path, 'command'])
        handlers.push({ ...origin, ...describeEntry(entry, event, origin), line, matcher, invalid, path })
      }
    }
  }
  return { handlers, problems }
}

/** Events that sit among the keys of `value`, where Claude Code does not look for them. */
export function misplacedEvents(value: unknown, path: DocumentPath, lineOf: LineOf): Problem[] {
  return (isRecord(value) ? Object.keys(value).filter(isHookEvent) : []).map((event) => ({
    kind: 'misplaced-event',
    line: lineOf([...path, event]),
    detail: `${event} is not directly inside the top-level "hooks" object`,
    fatal: STRICT_EVENTS.includes(event),
    event,
  }))
}

export function describeSettingsIssue({ path, message }: z.core.$ZodIssue): string {
  const expectation = message.replace(/^[^:;]*: (?=expected)/, '').replace(/, received undefined$/, ', found nothing')
  return path.length > 0 ? `"${path.join('.')}": ${expectation}` : expectation
}

function handlerText(entry: unknown): string | undefined {
  if (!isRecord(entry)) return undefined
  const { type, command, args, prompt, url, server, tool } = entry
  const text = type === 'http' ? url : type === 'prompt' || type === 'agent' ? prompt : command
  if (type === 'mcp_tool') return `${server}/${tool}`
  if (typeof text !== 'string') return undefined
  if (Array.isArray(args)) return (unwrapWords([text, ...args]) ?? [text, ...args]).join(' ')
  const original = unwrapCommand(text)
  return original === null ? text : splitPluginCommand(original).command
}

function describeEntry(
  entry: Record<string, unknown>,
  writtenEvent: string,
  { source, file, pluginRoot, plugin }: Origin,
) {
  const text = (key: string) => (typeof entry[key] === 'string' && entry[key] ? entry[key] : undefined)
  const command = pluginCommand(plugin, handlerText(entry) ?? '')
  const words = Array.isArray(entry.args) ? unwrapWords([entry.command, ...entry.args]) : null
  const wrapped = entry.args === undefined ? unwrapCommand(text('command') ?? '') !== null : words !== null
  // An agent's Stop hooks run when it ends as a subagent.
  const event = source === 'agent' && writtenEvent === 'Stop' ? 'SubagentStop' : writtenEvent
  const scope = source === 'skill' ? file : pluginRoot
  // Claude Code compares commands as they are written, so two wrappers around one command both run.
  const written = wrapped ? [entry.command, entry.args] : command
  return {
    event,
    type: text('type') ?? 'command',
    command,
    wrapped,
    entry: words ? { ...entry, command: words[0], args: words.slice(1) } : entry,
    options: {
      ...((entry.async === true || entry.asyncRewake === true) && { async: true }),
      ...(entry.asyncRewake === true && { asyncRewake: true }),
      ...(text('onFailure') && { onFailure: text('onFailure') }),
      ...(text('if') && { if: text('if') }),
      ...(typeof entry.timeout === 'number' && { timeout: entry.timeout }),
    },
    statusMessage: text('statusMessage') ?? null,
    conditional: source === 'agent' || source === 'skill',
    runKey: JSON.stringify([event, written, entry.args !== undefined, text('if'), scope]),
  }
}
