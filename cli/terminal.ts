import { constants } from 'node:os'
import picocolors from 'picocolors'
import { clip } from '@/core/clip'
import type { Health } from '@/domain/findings/gate-health'

/** What drives a terminal, apart from newline and tab, and what makes it show text in another order. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0')
}

/** Users' text, with those spelled out. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => (control > '\xff' ? `\\u${hex(control, 4)}` : `\\x${hex(control, 2)}`))
}

export function say(...lines: string[]): void {
  for (const line of lines) console.log(printable(line))
}

/** `JSON.stringify` lets some of them through. Escaped, they parse to the same value. */
export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2).replace(CONTROLS, (control) => `\\u${hex(control, 4)}`))
}

export function oneLine(text: string, most = 100): string {
  return printable(clip(text.trim().replace(/\s+/g, ' '), most))
}

export function indented(text: string, spaces: number): string {
  return printable(text).replace(/^/gm, ' '.repeat(spaces))
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Calls `stop` on Ctrl-C and its kin, in place of dying. */
export function onInterrupt(stop: (signal: NodeJS.Signals) => void): void {
  for (const signal of INTERRUPTS) process.once(signal, stop)
}

/** Makes them an ordinary exit, on which running gates are killed and scratch folders removed. */
export function exitOnInterrupt(): void {
  onInterrupt((signal) => process.exit(128 + constants.signals[signal]))
}

/** Left to itself, the library also paints what goes to a pipe or a file, wherever `CI` is set. */
export const colors = picocolors.createColors(picocolors.isColorSupported && process.stdout.isTTY === true)

/** The colour of a severity, or of a gate's health. */
export const PAINT: Record<Health['tone'], (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  note: colors.cyan,
  good: colors.green,
  unknown: colors.dim,
}
