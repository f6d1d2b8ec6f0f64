import { agent, type EventKind } from '@/core/agents'
import type { Role, Verdict } from '@/core/vocabulary'

/** After this many fires a gate has shown what it is for, and its role sticks. */
export const FIRES_TO_SETTLE_ROLE = 10

const BEGINNINGS: EventKind[] = ['setup', 'session-start', 'subagent-start']

/** The first role whose words are in the name wins, so `no-console-log` is a guard. */
const NAME_HINTS: [Role, RegExp][] = [
  [
    'guard',
    /\b(no|not|block(er)?|deny|guard|gate|protect|prevent|forbid|require|enforce|warn|check(er)?|verify|validat\w+|lint\w*)\b/,
  ],
  ['relay', /\b(relay|hand ?(off|over))\b/],
  ['logger', /\b(log|logs|logger|logging|telemetry|track(er)?|record(er)?|notify|notifier|notification|metrics)\b/],
  ['rewriter', /\b(rewrit\w+|format\w*|fmt|prettier)\b/],
  ['context', /\b(context|memory|inject|load(er)?|recall)\b/],
]

function hintedRole(name: string): Role | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase()
  return NAME_HINTS.find(([, hint]) => hint.test(words))?.[0]
}

export function inferRole(event: string, name: string, verdicts: Partial<Record<Verdict, number>> = {}): Role {
  const { context = 0, rewrite = 0, block = 0, halt = 0, ask = 0, warn = 0 } = verdicts
  const hinted = hintedRole(name)
  const kind = agent.eventKind(event)
  if (kind === 'display') return 'rewriter'
  if (kind === 'notice' || kind === 'denied') return 'logger'
  // A logger that decides is a finding, so deciding must not turn it into a guard.
  if (hinted === 'logger' || hinted === 'relay') return hinted
  const objections = block + halt + ask + warn
  if (BEGINNINGS.includes(kind) || context > objections) return 'context'
  if (rewrite > objections) return 'rewriter'
  return block + halt + ask > 0 ? 'guard' : (hinted ?? 'guard')
}
