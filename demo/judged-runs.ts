import { agent, type Judgement } from '@/core/agents'
import type { HookInput } from '@/core/wire/run'
import { gateCommand } from './gate-identity'
import { type DemoGate, type PlayedSession, repoPath, type Studio } from './studio'

export interface JudgedRun extends Judgement {
  id: string
  agent: string
  repo: string
  input: HookInput
  subject: string
  exitCode: number | null
  stdout: string
  durationMs: number
  startedAt: number
  /** The session up to this run. */
  past: () => PlayedSession
}

/** Every run of one of the studio's gates, with its verdict. */
export function judgedRuns({ sessions }: Studio, gate: DemoGate): JudgedRun[] {
  const command = gateCommand(gate)
  return sessions.flatMap((session) =>
    session.moments.flatMap(({ at, input, runs }, index) => {
      const run = input.hook_event_name === gate.event ? runs.find((sent) => sent.command === command) : undefined
      if (!run) return []
      const { id, exitCode, stdout = '', stderr = '' } = run
      return {
        ...agent.judge({ ...run, event: gate.event, stdout, stderr }),
        ...{ id, input, exitCode, stdout, durationMs: run.durationMs ?? 0 },
        subject: agent.subjectOf(input),
        agent: agent.name,
        startedAt: at,
        repo: repoPath(session.repo),
        past: () => ({ ...session, moments: session.moments.slice(0, index) }),
      }
    }),
  )
}
