import { isReference, maskAssignments } from './mask-assignments'
import { INTRODUCED_SECRETS, INTRODUCTION, ISSUED_TOKEN, LONG_WORD, MASK, PRIVATE_KEY } from './mask-patterns'

/** Nothing shorter can hold both a secret and the sign that it is one. */
const SHORTEST_SECRET = 6

function maskAfterIntroduction(match: string, introduction: string): string {
  return isReference(match.slice(introduction.length)) ? match : introduction + MASK
}

/** Replaces the secrets in a text with `[masked]`, in linear time. */
export function maskText(text: string): string {
  if (text.length < SHORTEST_SECRET) return text
  let masked = text.includes('PRIVATE KEY') ? text.replace(PRIVATE_KEY, MASK) : text
  if (LONG_WORD.test(masked)) masked = masked.replace(ISSUED_TOKEN, MASK)
  if (INTRODUCTION.test(masked)) {
    for (const pattern of INTRODUCED_SECRETS) masked = masked.replace(pattern, maskAfterIntroduction)
  }
  return maskAssignments(masked)
}
