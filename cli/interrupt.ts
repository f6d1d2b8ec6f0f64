import { constants } from 'node:os'

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Calls `stop` on Ctrl-C and its kin, in place of dying. */
export function onInterrupt(stop: (signal: NodeJS.Signals) => void): void {
  for (const signal of INTERRUPTS) process.once(signal, stop)
}

/** Makes them an ordinary exit, on which running gates are killed and scratch folders removed. */
export function exitOnInterrupt(): void {
  onInterrupt((signal) => process.exit(128 + constants.signals[signal]))
}
