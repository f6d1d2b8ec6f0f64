import { uniq } from 'es-toolkit'
import { type Attempt, textsOf } from '../attempt'
import { FILLER, wordsOf } from './quoted-words'

const QUOTED = /`([^`\n]+)`|"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|(?<!\w)'([^'\n]+)'(?!\w)/g
const MOST_WORDS = 30

/** The words and quoted phrases of a gate's reason that are in what the agent tried. In lower case, longest first. */
export function pointedWords(attempt: Attempt, reason: string): string[] {
  const tried = textsOf(attempt).join('\n').toLowerCase()
  const present = new Set(wordsOf(tried))
  // A reason that repeats the whole call points to no part of it.
  const said = (attempt.text ? reason.replaceAll(attempt.text, ' ') : reason).toLowerCase()
  const phrases = [...said.matchAll(QUOTED)].map(([quote]) => quote.slice(1, -1).trim())
  const words = wordsOf(said)
    .filter((word) => !FILLER.has(word))
    .flatMap((word) => [word, word.replace(/s$/, ''), word.replace(/es$/, '')])
  return uniq([...phrases.filter((phrase) => tried.includes(phrase)), ...words.filter((word) => present.has(word))])
    .filter((word) => word.length > 1 && !FILLER.has(word))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS)
}
