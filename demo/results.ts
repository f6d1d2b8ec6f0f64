import type { HookInput } from '@/core/wire/run'
import type { GateResult } from './studio'

// What a gate prints. The server works out each verdict from these bytes, as it would for a real hook.

export function specific(input: HookInput, output: Record<string, unknown>): GateResult {
  return { stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: input.hook_event_name, ...output } }) }
}

export function refuse(reason: string): GateResult {
  return { exitCode: 2, stderr: `${reason}\n` }
}

export function decide(input: HookInput, decision: 'deny' | 'ask' | 'allow', reason: string): GateResult {
  return specific(input, { permissionDecision: decision, permissionDecisionReason: reason })
}

export function addContext(input: HookInput, text: string): GateResult {
  return specific(input, { additionalContext: text })
}
