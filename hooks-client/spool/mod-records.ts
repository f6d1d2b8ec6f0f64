import { z } from 'zod'
import { OBSERVED_EVENTS } from '@/core/agents/claude-code/mods'
import { modCommand } from '@/core/mod-command'
import { FAULTS, VERDICTS } from '@/core/vocabulary'
import { type HookInput, LONGEST_RUN_MS, runSchema } from '@/core/wire/run'
import type { Capture } from './captures'

/** What the observer writes of one mod's decision, in one file: `raw/0-<id>.run`. */
const recordSchema = z.object({
  plugin: z.string(),
  event: z.enum([...OBSERVED_EVENTS.keys()]),
  startedAt: runSchema.shape.startedAt,
  durationMs: z.number().min(0).max(LONGEST_RUN_MS),
  verdict: z.enum(VERDICTS),
  fault: z.enum(FAULTS).nullable().default(null),
  reason: z.string().default(''),
  injectedChars: z.int32().min(0).default(0),
  received: z.record(z.string(), z.unknown()),
  session: z.string(),
  cwd: z.string(),
  project: z.string(),
  config: z.string().default(''),
  persona: z.string().default(''),
})

/** A mod's decision in the form of a tap's capture, so that privacy and masking treat both alike. */
export function modCapture(id: string, json: unknown): Capture | 'unknown-trace' | 'damaged' {
  if (Object(json).unknownShape) return 'unknown-trace'
  const record = recordSchema.safeParse(json).data
  if (!record) return 'damaged'
  const { plugin, event, startedAt, verdict, fault, reason, injectedChars, cwd, project, config, persona } = record
  return {
    id,
    header: { command: modCommand(plugin, event), cwd, project, config, persona },
    startedAt,
    durationMs: Math.round(record.durationMs * 10) / 10,
    ending: 'exit',
    status: null,
    stdin: JSON.stringify(inputOf(record)),
    stdout: '',
    stderr: '',
    notes: '',
    judgement: { verdict, fault, reason: reason.trim() || null, injectedChars },
  }
}

/** The event as a settings hook would have read it. */
function inputOf({ event, received, session, cwd }: z.output<typeof recordSchema>): HookInput {
  const hook_event_name = OBSERVED_EVENTS.get(event) as string
  const { agentId, ...fields } = received
  const common = { hook_event_name, session_id: session, cwd, agent_id: agentId }
  if (event === 'prompt.submit') return { ...common, prompt: fields.text }
  if (hook_event_name !== 'PreToolUse') return { ...common, ...fields, hook_event_name }
  const { tool, tool_use_id, ...tool_input } = fields
  return { ...common, tool_name: tool, tool_use_id, tool_input }
}
