import { pick } from 'es-toolkit'
import { agent } from '@/core/agents'
import type { SanitizedRun } from '@/core/masking/sanitize'

export const NOT_RECORDED = '[not recorded]'

/** Fields that the agent fills in itself, and that counts and timelines are built from. */
const TEXTLESS_FIELDS = [
  'session_id',
  'prompt_id',
  'tool_name',
  'tool_use_id',
  'agent_id',
  'agent_type',
  'permission_mode',
  'model',
  'stop_hook_active',
  'source',
  'trigger',
]

/** A run's verdict, timing and names, with nothing that a person, the agent or the gate wrote. */
export function withoutText(run: SanitizedRun): SanitizedRun {
  const notes = run.notes?.map(({ rule, bypass, measure, value, limit, gaveUp, handoff }) => {
    return { rule, bypass: bypass && NOT_RECORDED, measure, value, limit, gaveUp, handoff }
  })
  const input = agent.commonFields(run.input)
  const reason = run.reason && NOT_RECORDED
  return {
    ...run,
    input: { ...pick(input, TEXTLESS_FIELDS), hook_event_name: input.hook_event_name },
    stdout: '',
    stderr: '',
    reason,
    notes,
    trimmed: true,
  }
}
