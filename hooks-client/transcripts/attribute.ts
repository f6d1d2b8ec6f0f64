import { type JudgedRecord, judgeRecord } from './judge-record'
import { commandOf, isShared, shareOut } from './name-gate'
import type { CandidateHandler } from './project'
import type { DraftFiring, HookRecord, StartedHook } from './steps'

/** What Claude Code says for a deny that gives no reason. */
const STOCK_REASON = 'Blocked by hook'

export interface Attribution {
  /** One for each run that the transcript shows. Those without a command are unattributed. */
  sightings: (JudgedRecord & { unnamed: boolean })[]
  /** The commands that ran, or should have, and of which nothing at all is written. */
  unheard: string[]
  /** The commands that may be behind the unnamed sightings. Empty where they cannot all be told. */
  suspects: string[]
}

/**
 * Works out which gate each record of a firing belongs to. `handlers` are those whose matchers fit it today.
 * A record that names no gate goes to the only one that could have made it, and else to none.
 */
export function attribute(draft: DraftFiring, handlers: CandidateHandler[], settled: boolean): Attribution {
  const firing = shareOut(draft, handlers)
  const nameOf = (label: string | undefined) =>
    label && !isShared(label, handlers) ? commandOf(label, handlers) : undefined
  const started = new Map(firing.started.map((hook) => [nameOf(hook.label), hook]))
  const listed = [...started.keys()].filter((command) => command !== undefined)
  const configured = handlers.map(({ command }) => command)
  const setting = { event: firing.event, target: firing.target, handlers, known: [...listed, ...configured] }
  const all = firing.records.flatMap((record) => judgeRecord(record, nameOf(record.label), setting) ?? [])

  const named = all.filter(({ command }, index) => command && all.findIndex((s) => s.command === command) === index)
  const heard = new Set([...named.map(({ command }) => command), ...firing.records.map(({ label }) => nameOf(label))])
  let others = (listed.length > 0 ? listed : configured).filter((command) => !heard.has(command))
  // A summary times every hook but those that blocked, and may know these by their status message alone.
  const untimed = others.filter((command) => started.get(command)?.durationMs === undefined)
  if (firing.summarised && named.some(({ command }) => !started.has(command))) {
    others = others.filter((command) => !untimed.includes(command))
  }

  const unnamed = settled ? withoutRepeats(all, named) : []
  const inBackground = new Set(handlers.filter((handler) => handler.inBackground).map(({ command }) => command))
  const onlyBlocks = firing.summarised && unnamed.every(({ record }) => record.type === 'refusal')
  const suspects = others.filter((command) => !inBackground.has(command) && (!onlyBlocks || untimed.includes(command)))
  // Two hooks that share a status message may be behind it too, and they are not among those listed.
  const known = unnamed.length > 0 && !started.has(undefined) ? suspects : []
  const culprit = known.length === 1 ? known[0] : undefined
  const placed = culprit ? unnamed.slice(0, 1).map((sighting) => ({ ...sighting, command: culprit })) : unnamed
  const unsuspected = unnamed.length > 0 ? others.filter((command) => !suspects.includes(command)) : others
  // Where a hook was cancelled and is not named, none can be taken to have passed.
  const anyMayBeCancelled = firing.records.some(({ type, label }) => type === 'interrupted' && !nameOf(label))
  const cleared = anyMayBeCancelled ? [] : unsuspected

  const passes = firing.summarised ? cleared.flatMap((command) => passOf(command, started.get(command), firing)) : []
  return {
    sightings: [
      ...[...named, ...passes].map((sighting) => ({ ...sighting, unnamed: false })),
      ...placed.map((sighting) => ({ ...sighting, unnamed: true })),
    ],
    unheard: firing.summarised ? [] : cleared,
    suspects: known,
  }
}

/** The records that name no gate and do not merely repeat another, refusals first. */
function withoutRepeats(all: JudgedRecord[], named: JudgedRecord[]): JudgedRecord[] {
  const unnamed = all.filter(({ command }) => !command)
  const results = named.filter(({ record }) => record.type === 'result' && !record.failure)
  const fresh = unnamed.filter(({ record, reason }) => {
    if (record.type === 'refusal') return !named.some((other) => other.verdict === 'block' && other.reason === reason)
    // Where an event's JSON answers are written down, they all are, and each effect comes from one of them.
    return record.type !== 'effect' || !results.some(({ stdout }) => stdout.trimStart().startsWith('{'))
  })
  const refusals = fresh.filter(({ record }) => record.type === 'refusal')
  const blocked = refusals.length > 0 || named.some(({ verdict }) => verdict === 'block')
  // A gate's deny may come with a message of its own, which is then no second run.
  const rest = fresh.filter(({ record }) => record.type === 'result' || (record.type === 'effect' && !blocked))
  const halts = rest.filter(({ verdict }) => verdict === 'halt')
  return [
    ...refusals.map((refusal) => withOwnMessage(refusal, unnamed, named)),
    ...halts,
    ...rest.filter(({ verdict }) => verdict !== 'halt'),
  ]
}

/** Some gates name the rule that denied in their message alone. It is theirs where no other gate can have sent it. */
function withOwnMessage(refusal: JudgedRecord, unnamed: JudgedRecord[], named: JudgedRecord[]): JudgedRecord {
  const [message, another] = unnamed.filter(({ record, verdict }) => record.type === 'effect' && verdict === 'warn')
  if (!message?.reason || another || named.some(({ stdout }) => stdout.includes('"systemMessage"'))) return refusal
  const { reason } = refusal
  if (!reason || reason === STOCK_REASON) return { ...refusal, reason: message.reason }
  return reason.includes(message.reason) ? refusal : { ...refusal, reason: `${reason}\n${message.reason}` }
}

function passOf(command: string, hook: StartedHook | undefined, firing: DraftFiring): JudgedRecord[] {
  if (!hook) return []
  const result = { exitCode: 0, stdout: '', stderr: '' }
  const record: HookRecord = { type: 'result', ...result, id: hook.id, at: firing.until, durationMs: hook.durationMs }
  return [{ record, command, ...result, verdict: 'pass', fault: null, reason: null, injectedChars: 0 }]
}
