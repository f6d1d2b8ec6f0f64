import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
import type { HandlerOptions } from '@/core/wire/run'
import { Scanner } from '@/hooks-client/settings/scanner'
import { handlerVariables, type Variables } from '@/hooks-client/settings/script-paths'
import { describeTarget } from '@/hooks-client/settings/version'

/** All that it takes to start a handler. */
export interface GateHandler {
  event: string
  matcher: string | null
  command: string
  /** Set where the command is a program that runs without a shell. */
  args?: string[] | undefined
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
  handlers: GateHandler[]
}

export interface ProjectGates {
  gates: ProjectGate[]
  /** Why hooks that are written down here would not run. */
  obstacles: string[]
  /** The variables that the settings set. */
  env: Variables
}

export function projectGates(projectDir: string, agent: AgentName = DEFAULT_AGENT): ProjectGates {
  const { handlers, env, files, disabledBy } = new Scanner().project(projectDir)
  const gates = new Map<string, ProjectGate>()
  for (const handler of handlers.filter(({ type, entry }) => type === 'command' && entry.shell !== 'powershell')) {
    const { event, matcher, options, entry } = handler
    const variables = handlerVariables(handler, { env })
    const { version, script } = describeTarget(handler.command, projectDir, variables)
    const command = maskText(handler.command)
    const name = gateName(command)
    const gate = gates.get(`${event} ${name}`) ?? { name, event, projectDir, command, version, handlers: [] }
    gates.set(`${event} ${name}`, gate)
    const args = entry.args as string[] | undefined
    const program = args ? String(entry.command) : handler.command
    gate.handlers.push({
      event,
      matcher,
      command: program,
      args,
      options,
      env: variables,
      script,
      isBorrowed: agent === 'codex' || agent === 'gemini',
    })
  }
  const obstacles = files
    .filter(({ discarded }) => discarded)
    .map(({ file }) => `Claude Code ignores ${file}; \`gatewatch doctor\` says why.`)
  if (disabledBy) obstacles.push(`${disabledBy.key} is set in ${disabledBy.file.file}.`)
  return { gates: [...gates.values()], obstacles, env }
}
