import { FORGOTTEN } from '../vocabulary'
import { type Run, unknownFieldsOf } from '../wire/run'
import { mapInputTexts, mapRecordTexts, mapTexts, type TextMap } from './map-texts'
import { sanitizeRun } from './sanitize'

/** Fewer characters before or after a cut could belong to anything. */
const SHORTEST_FRAGMENT = 8
/** The marks that `clip` and the sanitizer leave. */
const CUT = /(…|\n\[\d+ characters trimmed\]\n)/

/** The ways in which a text is written down: as it is, with either line ending, inside JSON, in a URL and in lower case. */
export function spellingsOf(text: string): string[] {
  const plain = [text, text.replace(/\r?\n/g, '\n'), text.replace(/\r?\n/g, '\r\n')]
  const escaped = plain.map((each) => JSON.stringify(each).slice(1, -1))
  const all = [...plain, ...escaped, encodeURIComponent(text), text.toLowerCase()]
  return [...new Set(all)].sort((a, b) => b.length - a.length)
}

function withoutBeginning(piece: string, text: string): string {
  const head = text.slice(0, SHORTEST_FRAGMENT)
  for (let at = piece.indexOf(head, piece.length - text.length); at >= 0; at = piece.indexOf(head, at + 1)) {
    if (text.startsWith(piece.slice(at))) return piece.slice(0, at) + FORGOTTEN
  }
  return piece
}

function withoutEnd(piece: string, text: string): string {
  const tail = text.slice(-SHORTEST_FRAGMENT)
  for (let at = piece.lastIndexOf(tail, text.length); at >= 0; at = at > 0 ? piece.lastIndexOf(tail, at - 1) : -1) {
    if (text.endsWith(piece.slice(0, at + tail.length))) return FORGOTTEN + piece.slice(at + tail.length)
  }
  return piece
}

/** Replaces a text in all its spellings, and what is left of it where something was cut short in the middle of it. */
export function eraserOf(text: string): TextMap {
  const spellings = spellingsOf(text)
  return (stored) => {
    const whole = spellings.reduce((left, spelling) => left.replaceAll(spelling, FORGOTTEN), stored)
    if (!CUT.test(whole)) return whole
    const pieces = whole.split(CUT)
    for (let mark = 1; mark < pieces.length; mark += 2) {
      pieces[mark - 1] = spellings.reduce(withoutBeginning, pieces[mark - 1] as string)
      if (pieces[mark] !== '…') pieces[mark + 1] = spellings.reduce(withoutEnd, pieces[mark + 1] as string)
    }
    return pieces.join('')
  }
}

/** The same run where `erase` finds nothing in it. Otherwise it is judged first, since its output is about to change. */
export function eraseFromRun<Each extends Run>(run: Each, erase: TextMap): Each {
  let wasFound = false
  const watched: TextMap = (text) => {
    const erased = erase(text)
    wasFound ||= erased !== text
    return erased
  }
  const input = mapInputTexts(run.input, watched)
  const masked = wasFound || run.masked
  const unknown = unknownFieldsOf(run) ?? {}
  const known = Object.entries(run).filter(([name]) => name !== 'input' && !Object.hasOwn(unknown, name))
  const rest = { ...mapTexts(unknown, watched), ...mapRecordTexts(Object.fromEntries(known), watched) }
  if (!wasFound) return run
  const { verdict, fault, reason, injectedChars } = sanitizeRun(run)
  return { ...rest, input, masked, verdict, fault, injectedChars, reason: reason && erase(reason) } as Each
}
