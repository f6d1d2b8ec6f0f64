import type { z } from 'zod'
import { ADAPTERS } from '@/core/agents'
import type { HookSetup } from '@/core/agents/hook-setup'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import { isRecord } from '../files/json'
import type { DocumentPath, Handler, HookFile, Origin, Problem } from './hook-file'
import { BOM, parseJsonDocument } from './json-document'
import { describeSettingsIssue } from './read-hooks'
import { faultsOf, readHookFile } from './read-json-hooks'
import { groupSchema } from './schemas'
import { parseTomlDocument } from './toml-document'

/** A file of Copilot CLI, Codex or Gemini CLI, with the rest of its settings. */
export interface OtherFile extends HookFile {
  settings?: unknown
}

export function readOtherHooks(origin: Origin, setup: HookSetup): OtherFile | null {
  return readHookFile(origin, (text) => parseOtherHooks(text, origin, setup))
}

export function parseOtherHooks(text: string, origin: Origin, setup: HookSetup): OtherFile {
  const isToml = origin.file.endsWith('.toml')
  const { value, error, lineOf } = isToml ? parseTomlDocument(text) : parseJsonDocument(text, origin)
  const handlers: Handler[] = []
  const problems: Problem[] = []
  const passes = (schema: z.ZodType, part: unknown, path: DocumentPath, fatal: boolean, command?: string) => {
    const issue = schema.safeParse(part).error?.issues[0]
    if (!issue) return true
    const line = lineOf([...path, ...(issue.path as DocumentPath), ...('keys' in issue ? issue.keys.slice(0, 1) : [])])
    const kind = path.length > 0 ? 'invalid-entry' : 'invalid-setting'
    problems.push({ kind, line, detail: describeSettingsIssue(issue), fatal, event: path[1]?.toString(), command })
    return false
  }
  const readEntry = (entry: unknown, path: DocumentPath, group: Record<string, unknown>, isInValidGroup: boolean) => {
    const described = isRecord(entry) ? describeEntry(entry, path, origin, setup) : null
    const invalid = !(isInValidGroup && passes(setup.handlerSchema, entry, path, setup.isStrict, described?.command))
    if (!described) return
    const matcher = [Object(entry).matcher, group.matcher].slice(setup.isFlat ? 0 : 1).find(isText) ?? null
    handlers.push({ ...origin, ...described, line: lineOf([...path, described.commandKey]), matcher, invalid, path })
  }

  const { hooks } = Object(value)
  // Beside Copilot's files of hooks lies other JSON, such as a script's package.json.
  if (hooks !== undefined || !setup.isFlat) passes(setup.fileSchema(origin.file), value, [], true)
  for (const [event, groups] of isRecord(hooks) ? Object.entries(hooks) : []) {
    const line = lineOf(['hooks', event])
    if (setup.otherKeys.includes(event)) continue
    if (!ADAPTERS[setup.agent].events.includes(event)) {
      problems.push({ kind: 'unknown-event', line, detail: event, fatal: false })
    } else if (!Array.isArray(groups)) {
      const fatal = setup.isStrict || setup.isFlat
      problems.push({ kind: 'invalid-entry', line, detail: 'expected a list', fatal, event })
    } else {
      for (const [index, group] of groups.entries()) {
        const path = ['hooks', event, index]
        const { hooks: entries } = Object(group)
        const isBare = isRecord(group) && entries === undefined
        const command = isBare ? describeEntry(group, path, origin, setup)?.command : undefined
        const isValid = (isBare && setup.isFlat) || passes(groupSchema, group, path, setup.isStrict && !isBare, command)
        if (isBare) readEntry(group, path, group, isValid)
        for (const [place, entry] of Array.isArray(entries) ? entries.entries() : []) {
          readEntry(entry, [...path, 'hooks', place], group, isValid)
        }
      }
    }
  }
  const mark = !isToml && text.startsWith(BOM) ? { line: 1, detail: 'it starts with a byte order mark' } : null
  return { ...origin, text, handlers, ...faultsOf(problems, error ?? mark), switches: {}, lineOf, settings: value }
}

const isText = (value: unknown): value is string => typeof value === 'string'

function describeEntry(entry: Record<string, unknown>, path: DocumentPath, { file }: Origin, setup: HookSetup) {
  const commandKey = [...setup.commandKeys, 'powershell', 'exec', 'url', 'prompt', 'tool'].find((key) =>
    isText(entry[key]),
  )
  if (!commandKey || !entry[commandKey]) return null
  const written = String(entry[commandKey])
  const original = unwrapCommand(written)
  const event = String(path[1])
  const timeout = setup.timeoutOf(entry)
  const isCodex = setup.agent === 'codex'
  // None of these agents reads the keys by which Claude Code would run a command without its shell.
  const { args: _args, shell: _shell, ...rest } = entry
  return {
    event,
    type: commandKey === 'exec' ? 'exec' : isText(entry.type) ? entry.type : 'command',
    command: original ?? written,
    commandKey,
    wrapped: original !== null,
    entry: { ...rest, command: written, ...(commandKey === 'powershell' && { shell: 'powershell' }) },
    options: {
      ...(isCodex && entry.async === true && { async: true }),
      ...(isCodex && isText(entry.onFailure) && { onFailure: entry.onFailure }),
      ...(typeof timeout === 'number' && timeout > 0 && { timeout }),
    },
    statusMessage: null,
    conditional: false,
    // Only Gemini runs equal hooks once.
    runKey: JSON.stringify(setup.agent === 'gemini' ? [setup.agent, event, entry.name, written] : [file, path]),
  }
}
