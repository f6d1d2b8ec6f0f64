import { agent } from '@/core/agents'
import { clip } from '@/core/clip'
import { HINDERING_VERDICTS } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import { actOf, callIn } from '../attempt'
import { formatDuration, formatNames } from '../format'
import type { RunDetail } from '../run'
import { quotedWords, wordsOf } from './quoted-words'

/** Why a fire may have been wrong. It counts for nothing until the fire is labelled. */
export interface Sign {
  kind: 'quoted' | 'passed-later' | 'approved' | 'go-ahead' | 'bypassed'
  why: string
}

type Try = Pick<RunDetail, 'startedAt' | 'subject' | 'tool' | 'input' | 'notes'>

export interface Circumstances {
  fire: Try & Pick<RunDetail, 'gate' | 'event' | 'verdict' | 'reason'>
  /** The same gate's next few runs in the session that did not fire. */
  passes: Try[]
  /** Whether the call went on to run; null where that is not known. */
  ran: boolean | null
  /** What the owner said next. */
  nextPrompt: string | null
}

const NEARLY_IDENTICAL = 0.8
const GO_AHEAD = /\b(go ahead|do it anyway|proceed|that'?s (fine|ok(ay)?)|false positive|you have my permission)\b/i
const NEGATION = /\b(not|no|never|before|until|stop)\b|n['’]t\b/i

function callWords(input: HookInput | null): Set<string> {
  const call = callIn(input)
  const values = Object.values(call ? actOf(call) : {})
  return new Set(values.flatMap((value) => wordsOf(typeof value === 'string' ? value : JSON.stringify(value))))
}

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length
  return shared / Math.max(1, a.size + b.size - shared)
}

function quoted({ fire }: Circumstances): Sign | undefined {
  const rules = fire.notes.map((note) => note.rule ?? '').join(' ')
  const words = quotedWords(callIn(fire.input)?.command ?? '', `${fire.gate} ${rules} ${fire.reason}`)
  const named = formatNames(words.map((word) => `“${word}”`))
  if (words.length > 0) return { kind: 'quoted', why: `The command has ${named} only inside quotes or a heredoc.` }
}

function bypassOf({ notes }: Try): string | undefined {
  return notes.find((note) => note.bypass !== undefined)?.bypass?.trim()
}

function passedLater({ fire, passes }: Circumstances): Sign | undefined {
  // After the tool has run, a near-identical call that passes is the agent fixing its mistake.
  if (agent.eventKind(fire.event) !== 'before-tool') return
  const words = callWords(fire.input)
  const alike = passes.find(
    (pass) =>
      pass.tool === fire.tool &&
      bypassOf(pass) === undefined &&
      likeness(words, callWords(pass.input)) > NEARLY_IDENTICAL,
  )
  if (!alike) return
  const later = formatDuration(alike.startedAt - fire.startedAt)
  return { kind: 'passed-later', why: `A near-identical call passed ${later} later: ${alike.subject}` }
}

function approved({ fire, ran }: Circumstances): Sign | undefined {
  if (fire.verdict === 'ask' && ran) return { kind: 'approved', why: 'The ask was approved, and the call ran.' }
}

function goAhead({ fire, nextPrompt }: Circumstances): Sign | undefined {
  if (!HINDERING_VERDICTS.includes(fire.verdict)) return
  const said = nextPrompt?.split(/[.!\n,]/).some((clause) => GO_AHEAD.test(clause) && !NEGATION.test(clause))
  if (said)
    return { kind: 'go-ahead', why: `The owner then told the agent to go ahead: “${clip(nextPrompt ?? '', 160)}”` }
}

function bypassed({ fire, passes }: Circumstances): Sign | undefined {
  const reason = [fire, ...passes].map(bypassOf).find((each) => each !== undefined)
  if (reason === undefined) return
  return { kind: 'bypassed', why: `A bypass was declared${reason ? `: “${clip(reason, 160)}”` : ', with no reason.'}` }
}

export function signsOf(circumstances: Circumstances): Sign[] {
  return [quoted, passedLater, approved, goAhead, bypassed].flatMap((sign) => sign(circumstances) ?? [])
}
