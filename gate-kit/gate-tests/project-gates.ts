import { ADAPTERS } from '@/core/agents'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { type AgentName, agentLabel, DEFAULT_AGENT } from '@/core/vocabulary'
import type { HandlerOptions } from '@/core/wire/run'
import { modeOf } from '@/hooks-client/settings/mode-of'
import { isProjects } from '@/hooks-client/settings/other-agents'
import { Scanner } from '@/hooks-client/settings/scanner'
import { handlerVariables, type Variables } from '@/hooks-client/settings/script-paths'
import { describeTarget } from '@/hooks-client/settings/version'

/** All that it takes to start a handler. */
export interface GateHandler {
  event: string
  matcher: string | null
  command: string
  /** Set where the command is a program that runs without a shell. */
  args?: string[]
  options: HandlerOptions
  env: Variables
  script: string | null
  /** The agent has no entry for this gate, so Claude Code's stands in. */
  isBorrowed?: boolean
}

/** The command handlers that share a name and an event in one project. */
export interface ProjectGate {
  name: string
  event: string
  projectDir: string
  /** Of its first handler, as a recorded run has them. */
  command: string
  version: string
  codeHash?: string
  handlers: GateHandler[]
}

export interface ProjectGates {
  gates: ProjectGate[]
  /** Why hooks that are written down here would not run. */
  obstacles: string[]
  /** The variables that the settings set. */
  env: Variables
}

/** The gates that an agent runs, and for want of those Claude Code's. A gate's event is the common name. */
export function projectGates(projectDir: string, agent: AgentName = DEFAULT_AGENT): ProjectGates {
  const scanner = new Scanner()
  const claudes = scanner.project(projectDir)
  const setup = HOOK_SETUPS.find((each) => each.agent === agent)
  const own = setup ? scanner.projectOf(setup, projectDir) : claudes
  const gates = new Map<string, ProjectGate>()
  const ownGates = new Set<ProjectGate>()
  for (const project of new Set([own, claudes])) {
    // A hook can be tried before it is trusted. A candidate is not the gate, though it may have its name.
    const handlers = [...project.handlers, ...(project.stops?.keys() ?? [])].filter(
      (handler) => modeOf(handler)?.name !== 'candidate',
    )
    for (const handler of handlers.filter(({ type, entry }) => type === 'command' && entry.shell !== 'powershell')) {
      const { matcher, options, entry } = handler
      const variables = handlerVariables(handler, project)
      const { version, codeHash, script } = describeTarget(handler.command, projectDir, variables)
      const command = maskText(handler.command)
      const [name, event] = [gateName(command), ADAPTERS[project.agent].commonEvent(handler.event)]
      const isBorrowed = project !== own && !(agent === 'copilot' && isProjects(handler))
      const key = `${event} ${name}`
      const gate = gates.get(key) ?? { name, event, projectDir, command, version, codeHash, handlers: [] }
      if (project !== own && ownGates.has(gate)) continue
      if (project === own) ownGates.add(gate)
      gates.set(key, gate)
      const args = entry.args as string[] | undefined
      const program = args ? String(entry.command) : handler.command
      const started = { event: handler.event, matcher, command: program, args, options, env: variables, script }
      gate.handlers.push({ ...started, isBorrowed })
    }
  }
  const { env, files, disabledBy } = own
  const obstacles = files
    .filter(({ discarded }) => discarded)
    .map(({ file }) => `${agentLabel(agent)} ignores ${file}; \`gatewatch doctor\` says why.`)
  if (disabledBy) obstacles.push(`${disabledBy.key} is set in ${disabledBy.file.file}.`)
  return { gates: [...gates.values()], obstacles, env }
}
