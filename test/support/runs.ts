import { randomUUID } from 'node:crypto'
import type { SentRun } from '@/core/wire/run'
import { dayOf, lastDays } from '@/domain/days'

export const HOUR = 3_600_000
export const DAY = 24 * HOUR

export const BLOCK = { exitCode: 2, stderr: 'Not allowed.' }
export const WARN = {
  stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'Careful.' } }),
}

type Overrides = Partial<Omit<SentRun, 'input'>> & { input?: Record<string, unknown> }

/** A passing run of the gate `guard` on a Bash call, a minute ago, unless `overrides` says otherwise. */
export function aRun({ input, ...overrides }: Overrides = {}): SentRun {
  return {
    id: randomUUID(),
    startedAt: Date.now() - 60_000,
    durationMs: 12,
    command: '.claude/hooks/guard.sh',
    exitCode: 0,
    stdout: '',
    stderr: '',
    input: {
      hook_event_name: 'PreToolUse',
      session_id: 'session-1',
      cwd: '/home/user/shop',
      tool_name: 'Bash',
      tool_input: { command: 'ls' },
      tool_use_id: `toolu_${randomUUID().slice(0, 8)}`,
      ...input,
    },
    ...overrides,
  } as SentRun
}

/** They share one start, unless `overrides` says otherwise, so that no test depends on a tick of the clock. */
export function manyRuns(count: number, overrides: Overrides | ((index: number) => Overrides) = {}) {
  const startedAt = Date.now() - 60_000
  return Array.from({ length: count }, (_, i) =>
    aRun({ startedAt, ...(typeof overrides === 'function' ? overrides(i) : overrides) }),
  )
}

export function lastMonth() {
  return lastDays(30, dayOf(Date.now(), 'UTC'))
}
