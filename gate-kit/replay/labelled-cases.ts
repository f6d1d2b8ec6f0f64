import { basename, dirname } from 'node:path'
import { agent } from '@/core/agents'
import { eventRules, isToolEvent } from '@/core/agents/claude-code/events'
import { maskText } from '@/core/masking/mask'
import { EXPECTATION_NAMES, EXPECTATIONS, type Expectation } from '@/core/wire/gate-tests'
import type { RecordedRun } from '@/core/wire/replay'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import { isWithin } from '@/hooks-client/files/paths'
import { linkedWorktrees } from '@/hooks-client/repos/worktrees'
import { PROJECT_PLACEHOLDER } from '../gate-tests/case-input'
import { moveFolder } from '../gate-tests/replace-path'
import { withScratchFolder } from '../gate-tests/scratch-folder'
import { readRequest } from '../sdk/request'
import { callsThisTurn } from '../starter-gates/shared/turn'
import type { PastTranscripts } from './past-transcript'

/** A case as it is written in a file, apart from its name and its run. */
export interface CaseBody {
  event: string
  [field: string]: unknown
}

/** What the case runner fills in itself, or what no gate can depend on. */
const FILLED_IN =
  /^(?:session_id|(?:agent_)?transcript_path|prompt_id|hook_event_name|tool_name|tool_input|tool_use_id|turn_id|message_id|agent_id|model|effort|context_window|duration_ms|timestamp)$/
const USUAL: Record<string, string> = {
  cwd: `"${PROJECT_PLACEHOLDER}"`,
  permission_mode: '"default"',
  stop_hook_active: 'false',
  background_tasks: '[]',
  session_crons: '[]',
}
const MAX_EARLIER_CALLS = 20

/** A wrong fire must pass. A right one must do again what it did. */
export function expectationOf({ label, verdict }: RecordedRun): Expectation {
  const again = EXPECTATION_NAMES.find((name) => EXPECTATIONS[name][0] === verdict)
  return label === 'right' && again ? again : 'must-pass'
}

/** The folders that were the project to a run, longest first: its repo, and the worktree that it ran in. */
export function checkoutsOf({ repoKey }: RecordedRun, input: HookInput): string[] {
  const cwd = typeof input.cwd === 'string' ? input.cwd : ''
  const made = agent.splitWorktree(cwd)
  // Without a transcript's path, the folder could be anywhere that the agent had gone.
  const launched = input.transcript_path ? agent.launchDirOf(input) : null
  const isApart =
    launched &&
    launched.length === basename(dirname(String(input.transcript_path))).length &&
    !isWithin(repoKey, launched)
  const worktree =
    linkedWorktrees(repoKey).find((dir) => isWithin(dir, cwd)) ??
    (made ? cwd.slice(0, cwd.length - made.within.length).replace(/\/$/, '') : isApart && launched)
  return [repoKey, ...(worktree ? [worktree] : [])].sort((a, b) => b.length - a.length)
}

/** What makes two cases the same call, however the agent described it and whatever it had done before. */
export function callOf({ event, tool, input, message, fields }: CaseBody): string {
  const call = typeof tool === 'string' ? agent.readCall(tool, input).essence : (message ?? fields)
  return JSON.stringify([event, tool, call])
}

export async function caseBody(
  recorded: RecordedRun,
  given: HookInput,
  transcripts: PastTranscripts,
): Promise<CaseBody> {
  // Cases are written in Claude Code's terms, whichever agent the run was under.
  const input = readRequest(given, {}).inputs[0] as unknown as HookInput
  const run = { ...recorded, event: agent.commonEvent(recorded.event) }
  const checkouts = checkoutsOf(recorded, given)
  const portable = <Value>(value: Value) =>
    mapStrings(value, (text) => checkouts.reduce((so, dir) => moveFolder(so, dir, PROJECT_PLACEHOLDER), text))
  const { messageField } = eventRules(run.event)
  const fields = Object.entries(portable(input)).filter(
    ([name, value]) => !FILLED_IN.test(name) && name !== messageField && USUAL[name] !== JSON.stringify(value),
  )
  const earlier = await earlierCalls(run, input, transcripts)
  return {
    event: run.event,
    ...(earlier.length > 0 && { earlier: portable(earlier) }),
    ...(isToolEvent(run.event) && { tool: input.tool_name, input: portable(input.tool_input) }),
    ...(messageField && { message: portable(input[messageField]) }),
    ...(fields.length > 0 && { fields: Object.fromEntries(fields) }),
    ...(run.persona && { env: { GATEWATCH_PERSONA: run.persona } }),
  }
}

/** What the turn had done, in outline, for a gate that reads the transcript. */
function earlierCalls(run: RecordedRun, input: HookInput, transcripts: PastTranscripts): Promise<object[]> {
  return withScratchFolder(async (dir) => {
    const past = await transcripts.asItWas(input, run.startedAt, dir)
    const calls = past ? callsThisTurn(past as Parameters<typeof callsThisTurn>[0]) : null
    return (calls ?? [])
      .filter(({ failed }) => failed !== undefined)
      .slice(-MAX_EARLIER_CALLS)
      .map(({ tool_name: tool, tool_input: { command, file_path }, failed }) => ({
        tool,
        ...(typeof command === 'string' && { input: { command: maskText(command).slice(0, 300) } }),
        ...(typeof file_path === 'string' && { input: { file_path } }),
        ...(failed && { failed }),
      }))
  })
}
