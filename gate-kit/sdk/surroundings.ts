import { basename, extname } from 'node:path'
import { checkoutOf } from '@/hooks-client/repos/repo'

/** The root of the project, wherever the agent has moved to since. Codex does not name it. */
export function projectDir(): string {
  return process.env.CLAUDE_PROJECT_DIR || (checkoutOf(process.cwd()) ?? process.cwd())
}

/** True under `gatewatch test` and `gatewatch replay`, where a gate should decide but start and send nothing. */
export function isRehearsal(): boolean {
  return process.env.GATEWATCH_TEST === '1' || process.env.GATEWATCH_REPLAY === '1'
}

/** The time of the action: now, or under `gatewatch replay` the time that it was recorded. */
export function now(): Date {
  return new Date(process.env.GATEWATCH_REPLAY_AT ?? Date.now())
}

export function scriptName(): string {
  const script = process.argv[1] ?? 'gate'
  return basename(script, extname(script))
}
