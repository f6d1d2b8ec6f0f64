import { isRecord } from '../files/json'
import { readSmallFile, statOrNull } from '../files/read-file'
import type { HookFile, Origin, Problem } from './hook-file'
import { type JsonDocument, parseJsonDocument } from './json-document'
import { describeSettingsIssue, misplacedEvents, readHooks } from './read-hooks'
import { settingsSchema } from './schemas'

export const MAX_CONFIG_BYTES = 2 * 1024 * 1024

/** A settings file, or a plugin's file of hooks. Null where there is none. */
export function readJsonHooks(origin: Origin): HookFile | null {
  return readHookFile(origin, (text) => parseJsonHooks(text, origin))
}

export function readHookFile(origin: Origin, parse: (text: string) => HookFile): HookFile | null {
  if (!statOrNull(origin.file)) return null
  const text = readSmallFile(origin.file, MAX_CONFIG_BYTES)?.toString()
  if (text === undefined) return unreadable(origin, 'it is not a readable file of at most 2 MB')
  try {
    return parse(text)
  } catch (error) {
    if (error instanceof RangeError) return unreadable(origin, 'it is nested too deeply')
    throw error
  }
}

export function parseJsonHooks(text: string, origin: Origin): HookFile {
  const { value, error, lineOf } = parseJsonDocument(text)
  const document = isRecord(value) ? value : {}
  const { handlers, problems } = readHooks(document.hooks, origin, lineOf)
  problems.push(...misplacedEvents(document, [], lineOf))
  const settings = settingsSchema.safeParse(origin.source === 'plugin' ? {} : value)
  for (const issue of settings.error?.issues ?? []) {
    const line = lineOf(issue.path as string[])
    problems.push({ kind: 'invalid-setting', line, detail: describeSettingsIssue(issue), fatal: true })
  }
  const faults = faultsOf(problems, error)
  return { ...origin, text, handlers, ...faults, switches: (!faults.discarded && settings.data) || {}, lineOf }
}

/** What follows a syntax error is a guess, so nothing else is then said of the file. */
export function faultsOf(found: Problem[], syntax: JsonDocument['error']): Pick<HookFile, 'problems' | 'discarded'> {
  const problems: Problem[] = syntax ? [{ kind: 'syntax', ...syntax, fatal: true }] : found
  return { problems, discarded: problems.some(({ fatal }) => fatal) }
}

export function unreadable(origin: Origin, detail: string): HookFile {
  const problems: Problem[] = [{ kind: 'unreadable', line: 1, detail, fatal: false }]
  return { ...origin, text: '', handlers: [], problems, discarded: false, switches: {}, lineOf: () => 1 }
}
