import { type Recording, recordingOf } from '../privacy'
import { matcherTarget } from '../protocol/events'
import { ifMatches, matcherMatches } from '../protocol/matcher'
import { memoize } from '../protocol/memoize'
import type { HookInput } from '../protocol/run'
import { statOrNull } from '../read-file'
import { repoRootOf } from '../repo'
import type { Handler } from '../settings/hook-file'
import { Scanner } from '../settings/scanner'
import { describeTarget, type Target } from '../version'

/** What the disk says about the gates behind a batch of runs. Each thing is read once, so make one for each batch. */
export class GateFacts {
  readonly repoOf: (project: string) => string = memoize(repoRootOf)
  readonly recordingOf: (project: string) => Recording = memoize(recordingOf)

  readonly targetOf: (command: string, project: string) => Target & { changedAt: number } = memoize(
    (command, project) => {
      const target = describeTarget(command, project)
      return { ...target, changedAt: (target.script && statOrNull(target.script)?.mtimeMs) || 0 }
    },
  )

  private readonly handlersIn = memoize((project: string, configDir: string): Handler[] => {
    try {
      return new Scanner(configDir || undefined).project(project).handlers
    } catch {
      // Whatever is wrong with the settings, the run happened.
      return []
    }
  })

  /** The entry in the settings that started a run. Nothing in the run says which, so it is found by its command. */
  handlerOf(command: string, input: HookInput, project: string, configDir: string): Handler | undefined {
    const event = input.hook_event_name
    const candidates = this.handlersIn(project, configDir).filter(
      (handler) => handler.wrapped && handler.command === command && handler.event === event,
    )
    if (candidates.length < 2) return candidates[0]
    return candidates.find(
      ({ matcher, options }) =>
        matcherMatches(matcher, event, matcherTarget(input)) && (!options.if || ifMatches(options.if, input)),
    )
  }
}
