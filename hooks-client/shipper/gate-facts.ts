import { startsOn } from '@/core/agents/claude-code/matcher'
import { memoize } from '@/core/memoize'
import { parseModCommand } from '@/core/mod-command'
import type { HookInput } from '@/core/wire/run'
import { statOrNull } from '../files/read-file'
import { modsOf } from '../mods/find-mods'
import { type Recording, recordingOf } from '../privacy/privacy'
import { repoRootOf } from '../repos/repo'
import type { Handler } from '../settings/hook-file'
import { type Project, Scanner } from '../settings/scanner'
import { describeTarget } from '../settings/version'

/** What the disk says about the gates behind a batch of runs. Each thing is read once, so make one for each batch. */
export class GateFacts {
  readonly repoOf: (project: string) => string = memoize(repoRootOf)
  readonly recordingOf: (project: string) => Recording = memoize(recordingOf)

  readonly targetOf = memoize((command: string, project: string, configDir: string) => {
    const settings = this.settingsOf(project, configDir)
    const plugin = parseModCommand(command)?.plugin
    const { version = null, script = null } = plugin
      ? (modsOf(settings).find(({ name }) => name === plugin) ?? {})
      : describeTarget(command, project, settings.env)
    return { version, script, changedAt: (script && statOrNull(script)?.mtimeMs) || 0 }
  })

  private readonly settingsOf = memoize(
    (project: string, configDir: string): Pick<Project, 'files' | 'handlers' | 'env'> => {
      try {
        return new Scanner(configDir || undefined).project(project)
      } catch {
        // Whatever is wrong with the settings, the run happened.
        return { files: [], handlers: [], env: {} }
      }
    },
  )

  /** The entry in the settings that started a run. Nothing in the run says which, so it is found by its command. */
  handlerOf(command: string, input: HookInput, project: string, configDir: string): Handler | undefined {
    const event = input.hook_event_name
    // Claude Code removes the worktrees that it makes, and their settings came from the repo.
    const folder = statOrNull(project) ? project : this.repoOf(project)
    const candidates = this.settingsOf(folder, configDir).handlers.filter(
      (handler) => handler.wrapped && handler.command === command && handler.event === event,
    )
    return candidates.length < 2 ? candidates[0] : candidates.find((handler) => startsOn(handler, input))
  }
}
