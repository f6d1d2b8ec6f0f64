import { constants } from 'node:os'

/** Turns Ctrl-C and its kin into an ordinary exit, on which running gates are killed and scratch folders removed. */
export function exitOnInterrupt(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]))
  }
}
