import { uniqBy } from 'es-toolkit'
import { claudeCode } from '@/core/agents/claude-code/adapter'
import { eventRules, isToolEvent, matcherTarget } from '@/core/agents/claude-code/events'
import { ifMatches, matchesEverything } from '@/core/agents/claude-code/matcher'
import { type SanitizedRun, sanitizeRun } from '@/core/masking/sanitize'
import { believableDuration } from '@/core/time-limit'
import { UNATTRIBUTED } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import { type SentFiring, SOME_MOD_COMMAND, UNATTRIBUTED_COMMAND } from '@/core/wire/transcript'
import type { Recording } from '../privacy/privacy'
import { withoutText } from '../privacy/without-text'
import { attribute } from './attribute'
import type { JudgedRecord } from './judge-record'
import type { CandidateHandler, SessionFolder } from './project'
import type { DraftEntry, DraftFiring } from './steps'

/** A transcript shows every occasion of these events, so the runs that it omits can be counted. */
const ESTIMATED_EVENTS = new Set(
  claudeCode.eventsOf(
    'session-start',
    'prompt',
    'before-tool',
    'after-tool',
    'tool-failed',
    'subagent-start',
    'subagent-end',
  ),
)

export interface Scene {
  session: string
  /** The `--agent` of a main thread, or a subagent's type. */
  agentType: string | undefined
  project: SessionFolder
  persona: string | undefined
  recording: Recording
  /** No later line can add to the step. */
  closed: boolean
  /** A handler's position in the thread's list. */
  indexOf(event: string, command: string): number
}

/** What to tell the server of one firing; null where it concerns no gate. */
export function toFiring(step: DraftEntry, draft: DraftFiring, scene: Scene): SentFiring | null {
  const { event, from, until, callId } = draft
  const isHeard = draft.records.length + draft.started.length > 0
  if (!isHeard && !scene.project.hasHandlers(event)) return null
  const settled = draft.settled || scene.closed
  // Only the summary tells which gates passed beside a block.
  if (event === 'Stop' && !settled && isHeard) return null

  const input = hookInputOf(step, draft, scene)
  const handlers = matchingHandlers(scene.project, input)
  if (!isHeard && handlers.length === 0) return null
  const { sightings, unheard, suspects } = isHeard
    ? attribute(draft, draft.byMod ? [] : handlers, settled)
    : { sightings: [], unheard: handlers.map(({ command }) => command), suspects: [] }

  const estimated: number[] = []
  const due: number[] = []
  const isOccasion = step.kind !== 'notice' && (draft.started.length > 0 || ESTIMATED_EVENTS.has(event))
  const handlerOf = (command: string | undefined) => handlers.find((handler) => handler.command === command)
  for (const command of unheard) {
    const handler = handlerOf(command)
    if (handler?.predictable === false) continue
    const isObserved = handler !== undefined && from >= handler.observedFrom
    if (isObserved && isCertain(handler) && (isOccasion || event === 'Stop')) due.push(scene.indexOf(event, command))
    if (!isObserved && isOccasion) estimated.push(scene.indexOf(event, command))
  }

  // A result that names no gate enters every sum in which the passes beside it do.
  const hasRate = (command: string | undefined) =>
    draft.started.length > 0 ||
    (ESTIMATED_EVENTS.has(event) && (command === undefined || handlerOf(command)?.predictable === true))
  const runs = sightings.map((sighting) => ({
    run: toRun(sighting, draft, input, handlerOf(sighting.command), scene),
    unnamed: sighting.unnamed,
    partial: !hasRate(sighting.command),
  }))
  const firing = { event, from, until, callId, estimated, due, runs }
  if (suspects.length === 0) return firing
  const indexesOf = (commands: string[]) => commands.map((command) => scene.indexOf(event, command))
  return { ...firing, suspects: indexesOf(suspects), unrated: indexesOf(suspects.filter((each) => !hasRate(each))) }
}

/** Our reading of an `if` rule, or of how a session began, may be wrong: no ground for calling a gate silent. */
function isCertain({ event, matcher, options }: CandidateHandler): boolean {
  return !options.if && (event !== 'SessionStart' || matchesEverything(matcher))
}

function matchingHandlers(project: SessionFolder, input: HookInput): CandidateHandler[] {
  const event = input.hook_event_name
  const target = matcherTarget(input)
  const handlers = project.handlersFor(event, target)
  // Without the target there is no telling whether a matcher fits.
  const isTargetUnknown = target === null && eventRules(event).matcherField !== undefined
  const fitting = handlers.filter(
    ({ matcher, options }) => (!isTargetUnknown || matchesEverything(matcher)) && ifMatches(options.if, input),
  )
  return uniqBy(fitting, ({ command }) => command)
}

function toRun(
  { record, command, exitCode, stdout, stderr, verdict, fault, reason, injectedChars }: JudgedRecord,
  draft: DraftFiring,
  input: HookInput,
  handler: CandidateHandler | undefined,
  { project, persona, recording }: Scene,
): SanitizedRun {
  const durationMs = record.durationMs ?? null
  const run = sanitizeRun({
    id: `transcript:${record.id}`,
    startedAt: Math.round(Math.max(draft.from, record.at - (durationMs ?? 0))),
    // Today's settings do not say what the limit was then.
    durationMs: believableDuration(durationMs, { event: draft.event }),
    command: command ?? (draft.byMod ? SOME_MOD_COMMAND : UNATTRIBUTED_COMMAND),
    gate: command ? undefined : UNATTRIBUTED,
    handler: handler?.options,
    repo: project.repo,
    persona,
    input,
    exitCode,
    stdout,
    stderr,
    verdict,
    fault,
    reason,
    injectedChars,
  })
  return recording === 'full' ? run : withoutText(run)
}

/** As much of what a firing's hooks read as the transcript holds. */
function hookInputOf(step: DraftEntry, firing: DraftFiring, { session, agentType }: Scene): HookInput {
  const { event } = firing
  const input: HookInput = { hook_event_name: event, session_id: session }
  const set = (field: string, value: unknown) => {
    if (value !== undefined) input[field] = value
  }
  const { matcherField, keepsWorking } = eventRules(event)
  if (matcherField) set(matcherField, firing.target)
  set('cwd', step.cwd)
  set('prompt_id', step.promptId)
  set('agent_id', step.agentId)
  set('agent_type', agentType)
  if (isToolEvent(event)) {
    set('tool_name', step.tool)
    set('tool_input', step.input)
    set('tool_use_id', step.kind === 'call' ? step.id : firing.callId)
  } else if (step.kind === 'prompt') {
    set('prompt', step.text)
  } else if (step.kind === 'reply' && keepsWorking) {
    set('stop_hook_active', step.afterStopBlock)
    set('last_assistant_message', step.text)
  }
  return input
}
