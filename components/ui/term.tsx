import type { ReactNode } from 'react'

export const MEANINGS = {
  fire: 'A run that did something: it added context, warned, asked, blocked, rewrote or halted.',
  fireRate: 'Fires over runs. A fire is a run that added context, warned, asked, blocked, rewrote or halted.',
  estimated:
    'Transcripts leave out silent passes, so these runs are estimated from the gate’s matcher. Wrap the gate to count them.',
  unattributed: 'A result in a transcript that names no gate, and that several could have given.',
  interval: 'The 95% Wilson interval: where the true rate lies, going by this many runs.',
  falsePositives: 'The share of fires that were wrong, going by your labels.',
  failures: 'Runs that ended in an error or timed out. The action went ahead unchecked.',
  stopped: 'Runs that blocked or halted. A call that two gates blocked counts twice.',
  wronglyStopped: 'How many of the blocks and halts were wrong, going by your labels.',
  gotThrough: 'A gate tried to block, and the action went ahead all the same. Pauses and trials are not counted.',
  callDelay: 'How long a tool call waits for all its gates. Of those that run side by side, only the slowest counts.',
  timeAdded:
    'The time by which a gate outlasts those that run beside it. Where gates run in turn, that is all of its time.',
  p50: 'Half of the runs took no longer than this. Rounded to two digits.',
  p95: '95 of 100 runs took no longer than this. Rounded to two digits.',
} as const

/** A word that explains itself when pointed at. */
export function Term({ of, children }: { of: keyof typeof MEANINGS; children: ReactNode }): ReactNode {
  return (
    <span
      title={MEANINGS[of]}
      className="cursor-help underline decoration-muted/40 decoration-dotted underline-offset-4"
    >
      {children}
    </span>
  )
}
