import { isDeepStrictEqual } from 'node:util'
import { applyEdits, modify, parse } from 'jsonc-parser'
import type { StarterHandler } from '@/core/starter-gates'
import { UserError } from '@/core/user-error'
import { isRecord } from '@/hooks-client/files/json'
import { BOM } from '@/hooks-client/settings/json-document'

/** The text of a settings file with one more handler, in the file's own indentation and line endings. */
export function withHandler(text: string, { event, matcher, timeout }: StarterHandler, command: string): string {
  const bom = text.startsWith(BOM) ? BOM : ''
  const json = text.slice(bom.length)
  const settings = parse(json)
  const groups = settings.hooks?.[event] ?? []
  if (!isRecord(settings.hooks ?? {}) || !Array.isArray(groups)) {
    throw new UserError(`hooks.${event} in the settings is not a list. \`gatewatch doctor\` says how to fix it.`)
  }

  const group = { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout }] }
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length }
  const edited = applyEdits(json, modify(json, ['hooks', event, -1], group, { formattingOptions }))

  // Of two equal keys the editor takes the first, and Claude Code the last.
  const wanted = { ...settings, hooks: { ...settings.hooks, [event]: [...groups, group] } }
  if (!isDeepStrictEqual(parse(edited), wanted)) {
    throw new UserError(`The settings have "hooks" or "${event}" twice. Merge the two, then run this again.`)
  }
  return bom + edited
}
