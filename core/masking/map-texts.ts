import type { HookInput } from '../wire/run'

export type TextMap = (text: string) => string

/** Fields of our own records whose values are fixed words or ids, which a reader depends on. */
const FIXED_FIELDS = new Set(
  `kind severity expect verdict fault before after label event hook_event_name state source outcome fingerprint version
  id runId callId agentId promptId writtenPromptId session ranAt mode ending`.split(/\s+/),
)

/** Maps every text in JSON that someone else shaped: its strings, its field names, and its numbers as they are written. */
export function mapTexts<Json>(json: Json, map: TextMap): Json {
  if (typeof json === 'string') return map(json) as Json
  if (typeof json === 'number') {
    const mapped = map(String(json))
    return mapped === String(json) ? json : (mapped as Json)
  }
  if (typeof json !== 'object' || json === null) return json
  if (Array.isArray(json)) return json.map((item) => mapTexts(item, map)) as Json
  return Object.fromEntries(Object.entries(json).map(([name, value]) => [map(name), mapTexts(value, map)])) as Json
}

const INPUT_IDS = new Set(
  'hook_event_name session_id prompt_id tool_use_id agent_id sessionId agentId turn_id timestamp'.split(' '),
)

/** As `mapTexts`, but the input keeps its own fields' names, and the ids that place it. */
export function mapInputTexts(input: HookInput, map: TextMap): HookInput {
  const fields = Object.entries(input).map(([name, value]) => [
    name,
    INPUT_IDS.has(name) ? value : mapTexts(value, map),
  ])
  return Object.fromEntries(fields)
}

/** Maps the free text in a record of our own, which keeps its shape. */
export function mapRecordTexts<Json>(json: Json, map: TextMap): Json {
  if (typeof json === 'string') return map(json) as Json
  if (typeof json !== 'object' || json === null) return json
  if (Array.isArray(json)) return json.map((item) => mapRecordTexts(item, map)) as Json
  const fields = Object.entries(json).map(([name, value]) => [
    name,
    FIXED_FIELDS.has(name) && typeof value === 'string' ? value : mapRecordTexts(value, map),
  ])
  return Object.fromEntries(fields)
}
