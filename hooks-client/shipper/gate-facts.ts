import { attempt, maxBy, uniq } from 'es-toolkit'
import { adapterOf } from '@/core/agents'
import { startsOn } from '@/core/agents/claude-code/matcher'
import { couldExpandTo } from '@/core/agents/gemini/hook-files'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { memoize } from '@/core/memoize'
import { parseModCommand } from '@/core/mod-command'
import { splitPluginCommand, writtenAs } from '@/core/shell/plugin-command'
import { tappedCommand } from '@/core/shell/wrapped-command'
import type { HookInput } from '@/core/wire/run'
import { statOrNull } from '../files/read-file'
import { modsOf } from '../mods/find-mods'
import { type Recording, recordingOf } from '../privacy/privacy'
import { checkoutOf, repoRootOf } from '../repos/repo'
import type { Handler, Project } from '../settings/hook-file'
import { isProjects } from '../settings/other-agents'
import { Scanner } from '../settings/scanner'
import { handlerVariables } from '../settings/script-paths'
import { type CommandTarget, describeTarget } from '../settings/version'

/** What the disk says about the gates behind a batch of runs. Each thing is read once, so make one for each batch. */
export class GateFacts {
  readonly repoOf: (project: string) => string = memoize(repoRootOf)
  readonly recordingOf: (project: string) => Recording = memoize(recordingOf)

  readonly targetOf = memoize((command: string, project: string, configDir: string, seenRoot: string) => {
    // Any other hook may have inherited a plugin's root from an outer session.
    const pluginRoot = splitPluginCommand(command).plugin && seenRoot
    const settings = this.settingsOf(project, configDir)
    const plugin = parseModCommand(command)?.plugin
    const folders = Object.fromEntries(
      HOOK_SETUPS.flatMap((setup) => setup.projectVariables.map((name) => [name, project])),
    )
    const target: Partial<CommandTarget> = plugin
      ? (modsOf(settings).find(({ name }) => name === plugin) ?? {})
      : describeTarget(command, project, { ...folders, ...handlerVariables({ pluginRoot }, settings) })
    const { version = null, codeHash, script = null } = target
    return { version, codeHash, script, changedAt: (script && statOrNull(script)?.mtimeMs) || 0 }
  })

  private readonly settingsOf = memoize(
    (project: string, configDir: string): Pick<Project, 'files' | 'handlers' | 'env'> => {
      const [, settings] = attempt(() => new Scanner(configDir || undefined).project(project))
      // Whatever is wrong with the settings, the run happened.
      return settings ?? { files: [], handlers: [], env: {} }
    },
  )

  /** The wrapped handlers that an agent other than Claude Code has in a project. Undefined for Claude Code. */
  private readonly othersIn = memoize((agent: string, project: string): Handler[] | undefined => {
    const setup = HOOK_SETUPS.find((each) => each.agent === agent)
    if (!setup) return undefined
    const scanner = new Scanner()
    const dirs = uniq([project, checkoutOf(project) ?? this.repoOf(project)])
    const own = dirs.flatMap((dir) => scanner.projectOf(setup, dir).files.flatMap(({ handlers }) => handlers))
    // Of the options in Claude Code's settings, Copilot heeds only the timeout.
    const borrowed = (agent === 'copilot' ? this.handlersIn(project, '') : [])
      .filter(isProjects)
      .map((handler) => ({ ...handler, options: { timeout: handler.options.timeout } }))
    return [...own, ...borrowed].filter(({ wrapped }) => wrapped)
  })

  /** A run's command as it is written. An exec-form hook reaches the tap with its placeholders filled in, as does any of Gemini's. */
  commandOf(
    { command = '', form, config = '', plugin: root }: Record<string, string>,
    project: string,
    agent: string,
  ): string {
    const seen = tappedCommand(command)
    if (agent === 'gemini') {
      const fits = (this.othersIn(agent, project) ?? []).filter((handler) => couldExpandTo(handler.command, seen))
      return maxBy(fits, (handler) => (handler.command === seen ? Infinity : handler.command.length))?.command ?? seen
    }
    if (form !== 'exec') return seen
    const { plugin } = splitPluginCommand(seen)
    const handlers = this.handlersIn(project, config).filter(
      (handler) => handler.entry.args && handler.plugin === plugin,
    )
    return (
      writtenAs(seen, handlers)[0]?.command ?? (plugin && root ? seen.replaceAll(root, '${CLAUDE_PLUGIN_ROOT}') : seen)
    )
  }

  private handlersIn(project: string, configDir: string): Handler[] {
    // Claude Code removes the worktrees that it makes, and their settings came from the repo.
    return this.settingsOf(statOrNull(project) ? project : this.repoOf(project), configDir).handlers
  }

  /** The entry in the settings that started a run. Nothing in the run says which, so it is found by its command. */
  handlerOf(command: string, input: HookInput, project: string, configDir: string, agent: string): Handler | undefined {
    const event = input.hook_event_name
    const adapter = adapterOf(agent)
    const others = this.othersIn(agent, project)
    if (adapter && others) {
      const { tool } = adapter.readInput(input)
      const same = others.filter(
        (handler) => handler.command === command && adapter.commonEvent(handler.event) === adapter.commonEvent(event),
      )
      return same.find((handler) => !tool || adapter.matches(handler.matcher, handler.event, tool)) ?? same[0]
    }
    const candidates = this.handlersIn(project, configDir).filter(
      (handler) => handler.wrapped && handler.command === command && handler.event === event,
    )
    return candidates.length < 2 ? candidates[0] : candidates.find((handler) => startsOn(handler, input))
  }
}
