import { statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { matcherMatches } from '@/core/agents/claude-code/matcher'
import { memoize } from '@/core/memoize'
import { isOnTrial } from '@/core/shell/mode-line'
import { runSchema } from '@/core/wire/run'
import { type Recording, readPrivacy, recordingOf, strictest } from '../privacy/privacy'
import { checkoutOf, repoRootOf } from '../repos/repo'
import type { Handler } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'
import type { Scanner } from '../settings/scanner'
import { lastDropAt, oldestUnshippedAt } from '../spool/backlog'
import { tapPath } from '../tap/install-tap'

export interface CandidateHandler extends Pick<Handler, 'event' | 'matcher' | 'command' | 'statusMessage' | 'options'> {
  /** It ends after the action, so it cannot block and its result is not recorded. */
  inBackground: boolean
  /** It runs whenever its matcher fits, and a transcript would show anything but a pass. */
  predictable: boolean
  /** From this time on a tap must have seen its runs. Infinity where none does. */
  observedFrom: number
}

/** The folder in which sessions started, and its hooks as they are today: those of the day are stored nowhere. */
export interface SessionFolder {
  dir: string
  repo: string
  /** The top of the checkout that `dir` is in. */
  root: string
  persona: string | undefined
  /** Whether the owner keeps any folder private. */
  hasPrivacy: boolean
  /** The stricter of the owner's choices for this folder and for one that the agent has moved to. */
  recordingAt(cwd?: string): Recording
  hasHandlers(event: string): boolean
  handlersFor(event: string, target: string | null): CandidateHandler[]
}

/** Claude Code takes a moment to notice that settings have changed. */
const RELOAD_MS = 5000
/** A run that has waited longer than this is not merely on its way. */
const SPOOL_DELAY_MS = 20_000

export function readProject(dir: string, scanner: Scanner): SessionFolder {
  // A folder of another system, such as C:\work on Linux, must not be looked for below this process's own.
  const isHere = isAbsolute(dir)
  const { handlers: configured, env } = scanner.project(isHere ? dir : null)
  const tapFrom = configured.some(({ wrapped }) => wrapped) ? tapReliableFrom() : Infinity
  const recordingAt = memoize((cwd: string) => strictest([dir, cwd].map(recordingOf)))
  const handlers = configured
    .filter((handler) => !isOnTrial(modeOf(handler)))
    .filter(({ command }) => runSchema.shape.command.safeParse(command).success)
    .map((handler) => toHandler(handler, tapFrom))
  const events = new Set(handlers.map(({ event }) => event))
  const matching = new Map<string, CandidateHandler[]>()
  return {
    dir,
    repo: isHere ? repoRootOf(dir) : dir,
    root: (isHere && checkoutOf(dir)) || dir,
    persona: env.GATEWATCH_PERSONA?.slice(0, 1000) || undefined,
    hasPrivacy: readPrivacy().folders.length > 0,
    recordingAt: (cwd = dir) => recordingAt(cwd),
    hasHandlers: (event) => events.has(event),
    handlersFor(event, target) {
      const key = `${event} ${target}`
      const found =
        matching.get(key) ?? handlers.filter((h) => h.event === event && matcherMatches(h.matcher, event, target))
      matching.set(key, found)
      return found
    },
  }
}

function toHandler(configured: Handler, tapFrom: number): CandidateHandler {
  const { event, matcher, command, statusMessage, options, wrapped, conditional, file } = configured
  const inBackground = options.async === true || options.asyncRewake === true
  // It may have been added or wrapped by the file's last change, so nothing is expected of it before that.
  // A session keeps the release of a plugin that it began with, wrapped or not.
  const observedFrom = wrapped && !configured.plugin ? Math.max(tapFrom, changedAt(file) + RELOAD_MS) : Infinity
  const predictable = !inBackground && !conditional
  return { event, matcher, command, statusMessage, options, inBackground, predictable, observedFrom }
}

/** Since when every run of a wrapped gate should have reached the server. Infinity while the spool is behind. */
function tapReliableFrom(): number {
  const isBehind = (oldestUnshippedAt() ?? Infinity) < Date.now() - SPOOL_DELAY_MS
  return isBehind ? Infinity : Math.max(changedAt(tapPath()), lastDropAt() ?? 0)
}

/** By the inode's time, since a copy or a restore keeps the old modification time. */
function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity
}
