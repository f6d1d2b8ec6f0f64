import { maskAssignments } from './mask-assignments'
import { INTRODUCED_SECRETS, INTRODUCTION, ISSUED_TOKEN, MASK, PRIVATE_KEY } from './mask-patterns'

/** Nothing shorter can hold both a secret and the sign that it is one. */
const SHORTEST_SECRET = 6

/** Replaces the secrets in a text with `[masked]`, in linear time. */
export function maskText(text: string): string {
  if (text.length < SHORTEST_SECRET) return text
  let masked = text.includes('PRIVATE KEY') ? text.replace(PRIVATE_KEY, MASK) : text
  masked = masked.replace(ISSUED_TOKEN, MASK)
  if (INTRODUCTION.test(masked)) {
    for (const pattern of INTRODUCED_SECRETS) masked = masked.replace(pattern, `$1${MASK}`)
  }
  return maskAssignments(masked)
}
