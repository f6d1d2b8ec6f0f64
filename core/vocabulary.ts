/** The programs whose rules for hooks we have tried. */
export const AGENT_NAMES = ['claude-code', 'copilot', 'codex', 'gemini'] as const
export type AgentName = (typeof AGENT_NAMES)[number]

/** The agent of a run that neither names one nor shows any. */
export const DEFAULT_AGENT = 'claude-code'

const AGENT_LABELS = new Map([
  ['claude-code', 'Claude Code'],
  ['copilot', 'Copilot CLI'],
  ['codex', 'Codex'],
  ['gemini', 'Gemini CLI'],
  ['cursor', 'Cursor'],
  ['vscode', 'VS Code'],
  ['other', 'Another agent'],
])

export function isTriedAgent(name: string): name is AgentName {
  return AGENT_NAMES.some((each) => each === name)
}

export function agentLabel(name: string): string {
  return AGENT_LABELS.get(name) ?? name
}

/** What the agent did with a run's result. `unknown` is for an agent whose rules we have not tried. */
export const VERDICTS = [
  'pass',
  'allow',
  'context',
  'warn',
  'ask',
  'block',
  'rewrite',
  'halt',
  'error',
  'timeout',
  'cancelled',
  'unknown',
] as const
export type Verdict = (typeof VERDICTS)[number]

export const FIRE_VERDICTS: readonly Verdict[] = ['context', 'warn', 'ask', 'block', 'rewrite', 'halt']

/** The verdicts that the Blocks screen is about. */
export const STOPPING_VERDICTS: readonly Verdict[] = ['block', 'halt']

/** The agent could not simply go on: it was stopped, or had to ask. */
export const HINDERING_VERDICTS: readonly Verdict[] = [...STOPPING_VERDICTS, 'ask']

/** The call did not run, unless the user let it. */
export const REFUSING_VERDICTS: readonly Verdict[] = ['block', 'ask']

/** Nobody knows what these runs came to, so they enter no rate and no finding. */
export const UNRATED_VERDICTS: readonly Verdict[] = ['cancelled', 'unknown']

export const PASS_VERDICTS: readonly Verdict[] = ['pass', 'allow']
export const FAILURE_VERDICTS: readonly Verdict[] = ['error', 'timeout']

export function isFire(verdict: Verdict): boolean {
  return FIRE_VERDICTS.includes(verdict)
}

/** The gate had no objection. */
export function isPass(verdict: Verdict): boolean {
  return PASS_VERDICTS.includes(verdict)
}

/** The gate gave no answer, and not because it was cancelled. */
export function isFailure(verdict: Verdict): boolean {
  return FAILURE_VERDICTS.includes(verdict)
}

/** Set where a gate's intent and its effect differ. */
export const FAULTS = ['lost-block', 'crash-block', 'crash-pass'] as const
export type Fault = (typeof FAULTS)[number]

export const ROLES = ['guard', 'context', 'rewriter', 'logger', 'relay'] as const
export type Role = (typeof ROLES)[number]

export const LABELS = ['right', 'wrong', 'unsure'] as const
export type Label = (typeof LABELS)[number]

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'note'] as const
export type Severity = (typeof SEVERITIES)[number]

/** The persona of a run that declares none, in a repo that has none. */
export const UNASSIGNED = 'unassigned'

/** The name that stands in for a gate where a transcript shows a block and several gates could have made it. */
export const UNATTRIBUTED = 'unattributed'

/** What stands where a forgotten text stood. */
export const FORGOTTEN = '[forgotten]'

/** Where a hook is configured. */
export const HOOK_SOURCES = ['user', 'project', 'local', 'managed', 'plugin', 'agent', 'skill'] as const
export type HookSource = (typeof HOOK_SOURCES)[number]
