import { constants } from 'node:os'
import { adapterOf, eventOf, agent as reader, recogniseAgent } from '@/core/agents'
import { type SanitizedRun, sanitizeRun } from '@/core/masking/sanitize'
import { readModeLine } from '@/core/shell/mode-line'
import { heldToLimit, type LimitedHook, reachesLimit } from '@/core/time-limit'
import type { HookInput, Run } from '@/core/wire/run'
import { strictest } from '../privacy/privacy'
import { withoutText } from '../privacy/without-text'
import type { Capture } from '../spool/captures'
import { parseStdin, readNotes } from '../spool/read-input'
import type { GateFacts } from './gate-facts'

function agentBehind(input: Partial<HookInput>, header: Capture['header']): string {
  return recogniseAgent(input, {
    CLAUDE_CODE_SESSION_ID: header.claude,
    CLAUDE_CONFIG_DIR: header.config,
    GEMINI_SESSION_ID: header.gemini,
    COPILOT_PROJECT_DIR: header.copilot,
  })
}

/** On a timeout Claude Code signals one process after another, and the tap may see its gate die before its own turn. */
function wasKilled({ ending, status, durationMs }: Capture, hook: LimitedHook): boolean {
  if (ending !== 'signal' || status !== 128 + constants.signals.SIGTERM) return ending === 'killed'
  return reachesLimit(durationMs ?? 0, hook)
}

/** The run that may leave the machine: judged, then masked and trimmed. Null for an excluded repo. */
export function captureToRun(capture: Capture, facts: GateFacts): SanitizedRun | null {
  const { id, header, startedAt, durationMs, stdout, stderr } = capture
  const { config = '' } = header
  const { fields, isCutOff } = parseStdin(capture.stdin)
  const cwd = typeof fields.cwd === 'string' && fields.cwd.startsWith('/') ? fields.cwd : header.cwd || '/'
  const agent = agentBehind(fields, header)
  // Under an agent that names no project, the variable is one that an outer agent left.
  const project = (adapterOf(agent)?.fieldNames.projectDir !== null && header.project) || cwd
  // An agent that began in one repo can work in another.
  const recording = strictest([facts.recordingOf(project), facts.recordingOf(cwd)])
  if (recording === 'excluded') return null

  const event = eventOf(fields, agent)
  const input: HookInput = { ...fields, hook_event_name: event }
  const command = facts.commandOf(header, project, agent)
  const handler = facts.handlerOf(command, input, project, config, agent)?.options
  const { version, codeHash, script, changedAt } = facts.targetOf(command, project, config, header.plugin ?? '')
  const timedOut = wasKilled(capture, { event, handler, agent })
  const notes = readNotes(capture.notes)
  const { agentId, agentType } = reader.readInput(input)
  // A date in the future says nothing about when the script was saved.
  const wasEditedSince = changedAt > startedAt + 1 && changedAt <= Date.now()
  const { mode } = readModeLine(`${header.mode}\n`)
  const seen: Run = {
    id,
    startedAt,
    durationMs,
    command,
    input,
    exitCode: capture.ending === 'exit' ? capture.status : null,
    stdout,
    stderr,
    timedOut,
    repo: facts.repoOf(project),
    persona: header.persona || (agentId ? null : agentType),
    agent,
    version: wasEditedSince ? null : version,
    codeHash,
    script,
    handler,
    notes: notes.length > 0 ? notes : undefined,
    trimmed: isCutOff,
    ...(header.mode && { enforced: false }),
    ...(mode?.name === 'candidate' && { gate: mode.gate }),
    ...capture.judgement,
  }
  // A tap that was killed outright left no time, but it has ended by now.
  const run = sanitizeRun(heldToLimit(seen, durationMs ?? Math.abs(Date.now() - startedAt)))
  return recording === 'without-text' ? withoutText(run) : run
}
