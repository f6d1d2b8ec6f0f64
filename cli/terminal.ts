import { constants } from 'node:os'
import { clip } from '@/core/clip'

/** Users' text, with every control character but newline and tab spelled out so that it cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`)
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
