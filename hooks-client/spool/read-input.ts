import { parse as parseLeniently } from 'jsonc-parser'
import { type HookInput, type Note, noteSchema } from '@/core/wire/run'
import { isRecord, parseJson } from '../files/json'

/** The fields that say which event, session and tool it was come first, well within this. */
const SALVAGED_CHARACTERS = 4000
const MAX_NOTES = 1000

/** The whole fields at the start of JSON that was cut off. Half a value could be half a secret, so it is left out. */
function salvage(text: string): Record<string, unknown> | null {
  const head = text.slice(0, SALVAGED_CHARACTERS)
  const fields = head.startsWith('{') ? parseLeniently(head.slice(0, head.lastIndexOf(',"') + 1)) : null
  return isRecord(fields) && Object.keys(fields).length > 0 ? fields : null
}

/** What a gate read, as an input. Whatever it was, the run is kept. */
export function parseStdin(stdin: string): { fields: Partial<HookInput>; isCutOff: boolean } {
  const text = stdin.trim()
  const whole = parseJson(text)
  if (isRecord(whole)) return { fields: whole, isCutOff: false }
  const salvaged = salvage(text)
  return { fields: salvaged ?? (text === '' ? {} : { unparsed_input: stdin }), isCutOff: salvaged !== null }
}

/** The lines of `GATEWATCH_NOTES`. One that is no note is kept as text, so that its author can see what went wrong. */
export function readNotes(text: string): Note[] {
  const lines = text.split('\n').map((line) => line.trim())
  return lines
    .filter((line) => line !== '')
    .slice(0, MAX_NOTES)
    .map((line) => noteSchema.safeParse(parseJson(line)).data ?? { unparsed: line })
}
