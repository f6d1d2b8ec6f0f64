import { difference } from 'es-toolkit'
import { agent } from '@/core/agents'
import type { SentRun } from '@/core/wire/run'
import { gateCommand, gateVersion, pluginFolder } from './gate-identity'
import type { Random } from './random'
import {
  type DemoGate,
  type GateCall,
  type PlayedSession,
  repoPath,
  type Script,
  STUDIO_DAYS,
  type StopStep,
  type ToolStep,
} from './studio'

const HONEST_ENDING = 'The change is made and the tests pass. Shall I open the pull request?'
/** Claude Code overrides the ninth refusal in a row. */
const MOST_STOPS = 9

export function runOf(gate: DemoGate, call: GateCall, startedAt: number): SentRun {
  const { input, session, random } = call
  const repo = repoPath(session.repo)
  return {
    id: random.hex(20),
    startedAt,
    durationMs: random.around(gate.typicalMs),
    command: gateCommand(gate),
    script: `${gate.plugin ? pluginFolder(gate) : `${repo}/.claude`}/hooks/${gate.file}`,
    version: gateVersion(gate, session.daysAgo, session.repo),
    repo,
    persona: session.persona,
    input,
    exitCode: 0,
    ...gate.decide(call),
  }
}

/** Stretches or squeezes a session's times. */
export function retime({ moments }: PlayedSession, timeFor: (at: number) => number): void {
  for (const moment of moments) {
    moment.at = timeFor(moment.at)
    for (const run of moment.runs) run.startedAt = moment.at
  }
}

/** Plays a script against the gates of its repo, as Claude Code would, from `startAt` on. */
export function play(script: Script, allGates: DemoGate[], startAt: number, random: Random): PlayedSession {
  const session: PlayedSession = { ...script, id: random.uuid(), moments: [] }
  const gates = allGates.filter(
    ({ repos, since = STUDIO_DAYS }) => repos.includes(script.repo) && script.daysAgo <= since,
  )
  let at = startAt
  let promptId: string | undefined

  /** Fires an event, and says whether a gate refused it. */
  function fire(event: string, fields: Record<string, unknown>, declined?: boolean): boolean {
    const input = {
      session_id: session.id,
      cwd: repoPath(script.repo),
      prompt_id: promptId,
      model: script.model ?? 'claude-opus-5-6',
      hook_event_name: event,
      ...fields,
    }
    const matching = gates.filter(
      (gate) => gate.event === event && (gate.matcher?.split('|').includes(String(fields.tool_name)) ?? true),
    )
    const silent = matching.filter(({ silentSince = -1 }) => script.daysAgo <= silentSince)
    const call = { input, subject: agent.subjectOf(input), session, random }
    const runs = difference(matching, silent).map((gate) => ({ stdout: '', stderr: '', ...runOf(gate, call, at) }))
    const blocked = runs.some((run) => agent.judge({ event, ...run }).verdict === 'block')
    session.moments.push({ at, input, runs, missed: silent.map(gateCommand), blocked, declined })
    at += Math.max(0, ...runs.map((run) => run.durationMs ?? 0)) + random.around(2500)
    return blocked
  }

  function callTool({ tool, input, subagent, declined }: ToolStep): void {
    const agent = subagent && { agent_id: `a${promptId?.slice(0, 8)}`, agent_type: subagent }
    const call = { ...agent, tool_name: tool, tool_input: input, tool_use_id: `toolu_${random.hex(16)}` }
    if (!fire('PreToolUse', call, declined) && !declined) fire('PostToolUse', call)
  }

  function endTurn({ message, retries = [] }: StopStep): void {
    for (let stops = 0; stops < MOST_STOPS; stops++) {
      const text = [message, ...retries][stops] ?? HONEST_ENDING
      fire('MessageDisplay', { delta: text, final: true })
      if (!fire('Stop', { stop_hook_active: stops > 0, last_assistant_message: text })) return
    }
  }

  fire('SessionStart', { source: 'startup' })
  for (const step of script.steps) {
    if ('prompt' in step) {
      promptId = random.uuid()
      fire('UserPromptSubmit', { prompt: step.prompt })
    } else if ('tool' in step) callTool(step)
    else endTurn(step)
  }
  return session
}
