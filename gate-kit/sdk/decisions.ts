import type { BlockingEvent, ContextEvent, HookEvent } from '@/core/agents/claude-code/events'

type Plain<Kind> = { kind: Kind }
type Spoken<Kind> = { kind: Kind; text: string }
type Rewrite<Value> = { kind: 'rewrite'; value: Value }

export type Decision =
  | Plain<'pass'>
  | Plain<'allow'>
  | Spoken<'warn'>
  | Spoken<'context'>
  | Spoken<'ask'>
  | Spoken<'block'>
  | Rewrite<string | Record<string, unknown>>

type On<Event, Honoured, Result> = Event extends Honoured ? Result : never

/** The decisions that Claude Code honours on an event. */
export type DecisionFor<Event extends HookEvent> =
  | Plain<'pass'>
  | Spoken<'warn'>
  | On<Event, BlockingEvent, Spoken<'block'>>
  | On<Event, ContextEvent, Spoken<'context'>>
  | On<Event, 'PreToolUse' | 'PreModelSwitch', Spoken<'ask'>>
  | On<Event, 'PreToolUse' | 'PermissionRequest', Plain<'allow'> | Rewrite<Record<string, unknown>>>
  | On<Event, 'MessageDisplay', Rewrite<string>>

/** Has no objection. The user's permission rules still apply. */
export function pass(): Plain<'pass'> {
  return { kind: 'pass' }
}

/** Approves the call, skipping the permission prompt. */
export function allow(): Plain<'allow'> {
  return { kind: 'allow' }
}

/** Says something and stops nothing: to the model around a tool call, otherwise to the user. */
export function warn(message: string): Spoken<'warn'> {
  return { kind: 'warn', text: message }
}

/** Adds to what the model knows. */
export function context(text: string): Spoken<'context'> {
  return { kind: 'context', text }
}

/** Has the user confirm the call. A headless session refuses it. */
export function ask(reason: string): Spoken<'ask'> {
  return { kind: 'ask', text: reason }
}

/** Refuses. The model reads the reason, so say what to do instead. */
export function block(reason: string): Spoken<'block'> {
  return { kind: 'block', text: reason }
}

/** Replaces a tool's whole input, or the text on display. */
export function rewrite<Value extends string | Record<string, unknown>>(value: Value): Rewrite<Value> {
  return { kind: 'rewrite', value }
}
