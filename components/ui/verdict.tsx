import {
  Ban,
  Check,
  CheckCheck,
  CircleDashed,
  CircleHelp,
  CircleSlash,
  CircleX,
  Clock,
  FileText,
  type LucideIcon,
  OctagonPause,
  Pencil,
  TriangleAlert,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { Fault, Verdict } from '@/core/vocabulary'
import { wouldHave } from '@/domain/modes/withheld'

const LOOKS: Record<Verdict, { Icon: LucideIcon; meaning: string }> = {
  pass: { Icon: Check, meaning: 'The gate had no objection.' },
  allow: { Icon: CheckCheck, meaning: 'The gate approved the action, so nobody was asked.' },
  context: { Icon: FileText, meaning: 'The gate added text to the agent’s context.' },
  warn: { Icon: TriangleAlert, meaning: 'The gate warned, and the action went ahead.' },
  ask: { Icon: CircleHelp, meaning: 'The gate left the decision to a person.' },
  block: { Icon: Ban, meaning: 'The gate refused.' },
  rewrite: { Icon: Pencil, meaning: 'The gate changed the input or the output.' },
  halt: { Icon: OctagonPause, meaning: 'The gate ended the turn.' },
  error: { Icon: CircleX, meaning: 'The gate failed, and the action went ahead.' },
  timeout: { Icon: Clock, meaning: 'The gate was killed at its time limit, and the action went ahead.' },
  cancelled: {
    Icon: CircleSlash,
    meaning:
      'The gate was stopped well before its time limit, as by Esc or the agent’s exit. It is no failure, and enters no rate.',
  },
  unknown: {
    Icon: CircleDashed,
    meaning: 'Gatewatch does not know what this agent does with a gate’s answer. The run enters no rate.',
  },
}

export const FAULT_WORDS: Record<Fault, { name: string; meaning: string }> = {
  'lost-block': { name: 'lost block', meaning: 'It tried to block, and the action went through.' },
  'crash-block': { name: 'crashed', meaning: 'It blocked only because it failed.' },
  'crash-pass': { name: 'crashed', meaning: 'It crashed, yet reported no failure, and the action went ahead.' },
}

const WITHOUT_EFFECT = 'The gate was paused or on trial, and the agent saw nothing of this.'

export function verdictMeaning(verdict: Verdict): string {
  return LOOKS[verdict].meaning
}

export function verdictColour(verdict: Verdict): string {
  return `var(--color-${verdict})`
}

/** A verdict by icon, word and colour, so that none of the three has to carry it alone. */
export function VerdictTag({
  verdict,
  fault,
  enforced = true,
}: {
  verdict: Verdict
  fault?: Fault | null
  enforced?: boolean
}): ReactNode {
  const { Icon, meaning } = LOOKS[verdict]
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1.5 whitespace-nowrap font-medium">
      <span
        title={enforced ? meaning : WITHOUT_EFFECT}
        className={
          enforced
            ? 'inline-flex items-center gap-1.5'
            : 'inline-flex items-baseline gap-1.5 whitespace-normal text-left'
        }
        style={{ color: verdictColour(verdict) }}
      >
        <Icon size={14} aria-hidden className={enforced ? undefined : 'shrink-0 translate-y-0.5'} />
        {enforced ? verdict : wouldHave(verdict)}
      </span>
      {fault && (
        <span title={FAULT_WORDS[fault].meaning} className="rounded bg-bad/10 px-1.5 text-bad text-xs">
          {FAULT_WORDS[fault].name}
        </span>
      )}
    </span>
  )
}
