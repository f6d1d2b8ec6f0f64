import { homedir } from 'node:os'
import { join } from 'node:path'
import { ADAPTERS, eventUnder } from '@/core/agents'
import { CLAUDE_DIR, SETTINGS_FILE } from '@/core/agents/claude-code/paths'
import type { StarterGate, StarterHandler } from '@/core/starter-gates'
import { AGENT_NAMES, type AgentName, agentLabel } from '@/core/vocabulary'
import { statOrNull } from '@/hooks-client/files/read-file'

/** Where a starter gate is wired for an agent, and how its command names the project. */
interface Outlet {
  file: string
  projectDir: string
  /** In a repo or the home folder, any of these shows that the owner uses the agent. */
  signs: string[]
}

const CLAUDES = { file: join(CLAUDE_DIR, SETTINGS_FILE), projectDir: '$CLAUDE_PROJECT_DIR' }

export const OUTLETS: Record<AgentName, Outlet> = {
  'claude-code': { ...CLAUDES, signs: [] },
  copilot: { ...CLAUDES, signs: ['.copilot', '.github/hooks'] },
  codex: { file: '.codex/hooks.json', projectDir: '$(git rev-parse --show-toplevel || pwd)', signs: ['.codex'] },
  // Without the braces, Gemini pastes a quoted path into the quotes.
  gemini: { file: '.gemini/settings.json', projectDir: '${GEMINI_PROJECT_DIR}', signs: ['.gemini/settings.json'] },
}

export function otherAgentsInUse(projectDir: string): AgentName[] {
  const shows = (sign: string) => [projectDir, homedir()].some((dir) => statOrNull(join(dir, sign)))
  return AGENT_NAMES.filter((name) => OUTLETS[name].signs.some(shows))
}

/** A starter's entries in the terms of an agent's settings, less those for events that it lacks. */
export function handlersUnder(name: AgentName, { handlers }: StarterGate): StarterHandler[] {
  if (OUTLETS[name].file === CLAUDES.file) return handlers
  const agent = ADAPTERS[name]
  const ownTool = (tool: string) =>
    tool === 'mcp__'
      ? 'mcp_'
      : (agent.tools.find((own) => agent.commonCall({ tool: own, input: null }).tool === tool) ?? tool)
  return handlers.flatMap((handler) => {
    const event = eventUnder(agent, handler.event)
    if (!event) return []
    const matcher = handler.matcher?.replace(/\w+/g, ownTool)
    return { event, matcher, timeout: handler.timeout * (name === 'gemini' ? 1000 : 1) }
  })
}

export function limitUnder(name: AgentName, starter: StarterGate): string | null {
  const limit = starter.limits?.[name]
  return limit ? `Under ${agentLabel(name)}, ${starter.name} ${limit}.` : null
}
