import { isReference, maskAssignments } from './mask-assignments'
import { INTRODUCED_SECRETS, INTRODUCTION, ISSUED_TOKEN, LONG_WORD, MASK, PRIVATE_KEY } from './mask-patterns'

/** Nothing shorter can hold both a secret and the sign that it is one. */
const SHORTEST_SECRET = 6

/** Field names, ids and paths recur from run to run, so those that held no secret are remembered. Longer texts seldom do. */
const harmless = new Set<string>()
const LONGEST_REPEATED_TEXT = 300
const MOST_REMEMBERED = 1000

function maskAfterIntroduction(match: string, introduction: string): string {
  return isReference(match.slice(introduction.length)) ? match : introduction + MASK
}

function maskSecrets(text: string): string {
  let masked = text.includes('PRIVATE KEY') ? text.replace(PRIVATE_KEY, MASK) : text
  if (LONG_WORD.test(masked)) masked = masked.replace(ISSUED_TOKEN, MASK)
  if (INTRODUCTION.test(masked)) {
    for (const pattern of INTRODUCED_SECRETS) masked = masked.replace(pattern, maskAfterIntroduction)
  }
  return maskAssignments(masked)
}

/** Replaces the secrets in a text with `[masked]`, in linear time. */
export function maskText(text: string): string {
  if (text.length < SHORTEST_SECRET) return text
  if (text.length > LONGEST_REPEATED_TEXT) return maskSecrets(text)
  if (harmless.has(text)) return text
  const masked = maskSecrets(text)
  if (harmless.size === MOST_REMEMBERED) harmless.clear()
  if (masked === text) harmless.add(text)
  return masked
}
