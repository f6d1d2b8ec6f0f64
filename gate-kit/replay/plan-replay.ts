import { isAbsolute, resolve } from 'node:path'
import { type Agent, adapterOf } from '@/core/agents'
import { memoize } from '@/core/memoize'
import { invocations } from '@/core/shell/invocations'
import { singleQuoted } from '@/core/shell/programs'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
import type { RecordedRun } from '@/core/wire/replay'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import { readSmallFile, statOrNull } from '@/hooks-client/files/read-file'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { repoRootOf } from '@/hooks-client/repos/repo'
import { describeTarget } from '@/hooks-client/settings/version'
import { projectAt } from '../gate-tests/find-project'
import { type GateHandler, projectGates } from '../gate-tests/project-gates'
import { moveFolder, replacePath } from '../gate-tests/replace-path'

/** What runs for the inputs of one repo and event. */
interface Stage {
  projectDir: string
  handlers: GateHandler[]
  readsTranscript: boolean
}

export interface ReplayJob {
  run: RecordedRun
  agent: Agent
  input: HookInput
  stage: Stage
}

const MAX_SCRIPT_BYTES = 8 * 1024 * 1024

/**
 * Pairs each run with what will judge it again, and leaves out those that nothing here can. No command comes from the
 * server: it is the candidate, or is in the settings of the working folder's project or of a repo known on this machine.
 */
export function planReplay(runs: RecordedRun[], candidate: string | undefined): ReplayJob[] {
  const here = projectAt(undefined)
  const hereRoot = repoRootOf(here)
  const known = new Set(knownRepos())
  const stageOf = memoize((projectDir: string, agent: AgentName, event: string, name: string) =>
    stageFor(projectDir, agent, event, name, candidate),
  )
  return runs.flatMap((run) => {
    const isElsewhere = run.repoKey !== hereRoot && known.has(run.repoKey)
    const agent = adapterOf(run.agent ?? DEFAULT_AGENT)
    if (!agent) return []
    const stage = stageOf(isElsewhere ? run.repoKey : here, agent.name, agent.commonEvent(run.event), run.handlerName)
    if (!stage || !run.input) return []
    // A run from another machine or checkout names paths that this project's gate would take to be outside it.
    const isForeign = stage.projectDir === here && run.repoKey !== hereRoot
    const input = isForeign ? mapStrings(run.input, (text) => moveFolder(text, run.repoKey, here)) : run.input
    return [{ run, agent, input, stage }]
  })
}

function stageFor(
  projectDir: string,
  agent: AgentName,
  event: string,
  name: string,
  candidate: string | undefined,
): Stage | null {
  const { gates, env } = projectGates(projectDir, agent)
  let handlers = gates.find((gate) => gate.name === name && gate.event === event)?.handlers ?? []
  if (candidate !== undefined) {
    const command = anchored(candidate)
    const { script } = describeTarget(command, projectDir, env)
    const slots = handlers.length > 0 ? handlers : [{ event, matcher: null, options: {}, env }]
    handlers = slots.map((slot) => ({ ...slot, command, args: undefined, script }))
  } else if (handlers.length === 0) return null
  return { projectDir, handlers, readsTranscript: handlers.some(mentionsTranscript) }
}

function mentionsTranscript({ command, script }: GateHandler): boolean {
  const text = script ? readSmallFile(script, MAX_SCRIPT_BYTES) : null
  return command.includes('transcript_path') || (text?.includes('transcript_path') ?? false)
}

/** A hook runs in the folder that the agent was in, so a script named from the working folder needs its full path. */
function anchored(command: string): string {
  return invocations(command)
    .filter(({ isScript, target }) => isScript && !isAbsolute(target.text) && statOrNull(resolve(target.text)))
    .reduce((text, { target }) => {
      const path = resolve(target.text)
      return replacePath(text, target.text, target.unquoted ? singleQuoted(path) : path)
    }, command)
}
