import { type Agent, adapterOf } from '@/core/agents'
import { memoize } from '@/core/memoize'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
import type { RecordedRun } from '@/core/wire/replay'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import { readSmallFile, statOrNull } from '@/hooks-client/files/read-file'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { repoRootOf } from '@/hooks-client/repos/repo'
import { withCandidate } from '../gate-tests/candidate'
import { projectAt } from '../gate-tests/find-project'
import { type GateHandler, projectGates } from '../gate-tests/project-gates'
import { moveFolder } from '../gate-tests/replace-path'

/** What runs for the inputs of one repo and event. */
interface Stage {
  projectDir: string
  handlers: GateHandler[]
  readsTranscript: boolean
  missingScript: string | undefined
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
export function planReplay(runs: RecordedRun[], candidate: string | undefined, elsewhere = knownRepos()): ReplayJob[] {
  const here = projectAt(undefined)
  const hereRoot = repoRootOf(here)
  const known = new Set(elsewhere)
  const stageOf = memoize((projectDir: string, agent: AgentName, event: string, name: string) =>
    stageFor(projectDir, agent, event, name, candidate),
  )
  return runs.flatMap((run) => {
    const isElsewhere = run.repoKey !== hereRoot && known.has(run.repoKey)
    const agent = adapterOf(run.agent ?? DEFAULT_AGENT)
    if (!agent) return []
    const stageIn = (dir: string) => stageOf(dir, agent.name, agent.commonEvent(run.event), run.handlerName)
    const own = stageIn(isElsewhere ? run.repoKey : here)
    // A candidate that is named from the project's root has been written only in this project.
    const stage = candidate !== undefined && own?.missingScript ? stageIn(here) : own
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
    const slots = handlers.length > 0 ? handlers : [{ event, matcher: null, options: {}, env }]
    handlers = withCandidate(slots, candidate, projectDir)
  } else if (handlers.length === 0) return null
  const missingScript = handlers.flatMap(({ script }) => script ?? []).find((script) => !statOrNull(script))
  return { projectDir, handlers, readsTranscript: handlers.some(mentionsTranscript), missingScript }
}

function mentionsTranscript({ command, script }: GateHandler): boolean {
  const text = script ? readSmallFile(script, MAX_SCRIPT_BYTES) : null
  return command.includes('transcript_path') || (text?.includes('transcript_path') ?? false)
}
