import { OBSERVED_EVENTS, UNOBSERVED_EVENT } from '@/core/agents/claude-code/mods'
import { groupBy } from '@/core/group-by'
import { maskText } from '@/core/masking/mask'
import { modCommand } from '@/core/mod-command'
import type { WiredHandler } from '@/core/wire/inventory'
import { hooksDisabled } from '../doctor/rules'
import { modsOf } from '../mods/find-mods'
import { isObserved } from '../mods/install-observer'
import type { Project } from '../settings/hook-file'

/** A wiring for each event on which a mod can decide. Its paths are still whole. */
export function describeMods(project: Project): WiredHandler[] {
  return modsOf(project).flatMap(({ name, file, line, script, version, hooks }) =>
    [...groupBy(hooks, ({ event }) => event)].map(([event, own]) => ({
      event: OBSERVED_EVENTS.get(event) ?? 'PreToolUse',
      command: maskText(modCommand(name, event)),
      matcher: own.every(({ tool }) => tool) ? own.map(({ tool }) => tool).join('|') : null,
      condition: null,
      agents: ['claude-code'],
      source: 'plugin' as const,
      file,
      line,
      script,
      version,
      modifiedAt: null,
      async: false,
      wrapped: event !== UNOBSERVED_EVENT && isObserved(project),
      obstacle: event === UNOBSERVED_EVENT ? 'observing this event would change what the agent is told' : null,
      stoppedBy: project.disabledBy ? hooksDisabled.kind : null,
      remarks: [],
    })),
  )
}
