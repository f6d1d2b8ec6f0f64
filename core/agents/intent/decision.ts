import { reportsTrouble } from './crash'
import { announcesRefusal } from './refusal'
import { echoesInput, edges } from './text'

/** What a hook's JSON was meant to say, in whatever field it says so. */
export interface Meant {
  decision: 'deny' | 'ask' | 'allow' | 'context'
  reason: string | null
}

const DECIDING_KEYS = 'permission_?decision|permission|decision|behaviou?r|result|action|verdict|status|outcome|type'
const DENY_WORDS = 'deny|denied|block|blocked|reject|rejected|refuse|refused|forbidden|abort'
const DECIDING_KEY = new RegExp(`^(?:${DECIDING_KEYS})$`, 'i')
const DENY_WORD = new RegExp(`^(?:${DENY_WORDS})$`, 'i')
const DENYING_FLAG = /^(?:(?:should|is)_?)?(?:block|blocked|deny|denied|reject|rejected|abort|cancel)$/i
const ALLOWING_FLAG = /^(?:(?:should|is)_?)?(?:allow|allowed|approve|approved|permit|permitted|proceed)$/i
const REASON_KEY = /(?:reason|message|msg|error|feedback|detail|text)$/i
const CONTEXT_KEY = /^(?:additional_?)?context$|^(?:message|warning|feedback)$/i
/** The objects that may hold an answer. Any other holds data, such as a tool's input or a linter's report. */
const ANSWER_KEY =
  /^(?:hook_?specific_?output|hook_?output|output|response|result|decision|permission(?:_?decision)?)$/i
const DEEPEST = 3

function fieldsOf(json: unknown, depth = 1): [string, unknown][] {
  if (typeof json !== 'object' || json === null || depth > DEEPEST) return []
  return Object.entries(json).flatMap(([key, value]): [string, unknown][] =>
    typeof value === 'object' && ANSWER_KEY.test(key) ? fieldsOf(value, depth + 1) : [[key, value]],
  )
}

function decisionOf([key, value]: [string, unknown]): Meant['decision'] | undefined {
  if (typeof value === 'boolean') return (value ? DENYING_FLAG : ALLOWING_FLAG).test(key) ? 'deny' : undefined
  if (typeof value !== 'string' || !DECIDING_KEY.test(key)) return
  if (DENY_WORD.test(value) || (value.length < 20 && announcesRefusal(value))) return 'deny'
  if (/^(?:ask|confirm)$/i.test(value)) return 'ask'
  return /^(?:allow|approve)d?$/i.test(value) ? 'allow' : undefined
}

/** What an answer that parses was meant to say. `isRead` names the texts that the agent does pass on. */
export function meantByJson(json: object, isRead: (text: string) => boolean): Meant | null {
  const fields = fieldsOf(json)
  if (fields.some(([key]) => echoesInput(`"${key}"`))) return null
  const textUnder = (keys: RegExp) =>
    fields.flatMap(([key, value]) => (keys.test(key) && typeof value === 'string' && value.trim() ? value : []))
  const reasons = textUnder(REASON_KEY)
  const decisions = fields.map(decisionOf)
  const decision = (['deny', 'ask', 'allow'] as const).find((each) => decisions.includes(each))
  if (decision) return { decision, reason: reasons[0] ?? null }
  const refusal = reasons.find((text) => !isRead(text) && announcesRefusal(text))
  if (refusal) return { decision: 'deny', reason: refusal }
  const context = textUnder(CONTEXT_KEY).find((text) => !isRead(text))
  return context ? { decision: 'context', reason: context } : null
}

const CHECK_FLAG = /^(?:is_?)?(?:ok|pass|passed|valid|safe|success)$/i
const FAILED_WORD = /^fail(?:ed|ure)?$/i

/**
 * An answer that only says that a check failed, as a prompt hook's `{"ok":false,"reason":…}` does. A web service's
 * reply that a hook lets through looks much the same, but gives an `error` or a `message` and no `reason`.
 */
export function failedCheck(json: object): Meant | null {
  const fields = fieldsOf(json)
  const hasFailed = fields.some(([key, value]) =>
    typeof value === 'string'
      ? DECIDING_KEY.test(key) && FAILED_WORD.test(value)
      : value === false && CHECK_FLAG.test(key),
  )
  if (!hasFailed || fields.some(([key]) => /^err/i.test(key) || echoesInput(`"${key}"`))) return null
  const reason = fields.find(([key]) => /^reason$/i.test(key))?.[1]
  if (typeof reason === 'string') return reportsTrouble(reason) ? null : { decision: 'deny', reason }
  return fields.length === 1 ? { decision: 'deny', reason: null } : null
}

function denyPattern(quote: string): RegExp {
  const pair = `${quote}(?:${DECIDING_KEYS})${quote}\\s{0,20}:\\s{0,20}${quote}(?:${DENY_WORDS})\\b`
  return new RegExp(`[{,]\\s{0,40}${pair}`, 'i')
}

const DENY_JSON = denyPattern('"')
/** A dictionary that was printed and not encoded, or JSON whose quotes the shell ate. */
const DENY_ALMOST_JSON = denyPattern(`["']?`)
const JSON_REASON = /(?:reason|message)["']\s{0,20}:\s{0,20}["']((?:[^"\\\n]|\\.){1,1000})/i

/** A deny in JSON that does not parse, or has text around it. Source code or a string that shows one is none. */
export function denyInText(output: string): Meant | null {
  const text = edges(output)
  const pattern = text.startsWith('{') ? DENY_ALMOST_JSON : DENY_JSON
  if (!pattern.test(text) || echoesInput(text)) return null
  return { decision: 'deny', reason: JSON_REASON.exec(text)?.[1] ?? null }
}
