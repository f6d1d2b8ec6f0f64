import { inspect } from 'node:util'
import { maskText } from '@/core/masking/mask'

/** An error may quote the data that caused it, so it is masked, and stripped of what could drive a terminal. */
export function logFailure(what: string, error: unknown): void {
  console.error(
    `${what} failed: ${maskText(typeof error === 'string' ? error : inspect(error)).replace(/[^\P{Cc}\n\t]/gu, '')}`,
  )
}
