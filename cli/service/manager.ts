import { spawnSync } from 'node:child_process'
import { UserError } from '@/core/user-error'

/** What the service runs. */
export interface Job {
  words: string[]
  env: Record<string, string>
}

/** A system's way of keeping a user's program running. */
export interface Manager {
  file: string
  /** Where the service's output is read. */
  log: string
  describe(job: Job): string
  /** Throws where the manager cannot be reached. */
  check(): void
  /** Starts what `file` describes, now and from now on, in place of anything older. */
  start(): Promise<void>
  stop(): void
  /** After `file` has gone. */
  forget(): void
  runningPid(): number | null
  /** When it starts, as a sentence. */
  whenItStarts(): string
}

const LIMIT_MS = 30_000

function run(program: string, args: string[]): { output: string | null; failure: string } {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', timeout: LIMIT_MS })
  const said = stderr?.trim().split('\n')[0] || error?.message || `status ${status}`
  const isAbsent = (error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT'
  const failure = isAbsent ? `${program} was not found` : `\`${[program, ...args].join(' ')}\` failed: ${said}`
  return { output: status === 0 ? stdout : null, failure: failure.replace(/\.$/, '') }
}

/** What a program prints, or null where it fails. */
export const ask = (program: string, ...args: string[]): string | null => run(program, args).output

export function demand(program: string, args: string[], advice = ''): void {
  const { output, failure } = run(program, args)
  if (output === null) throw new UserError(`${failure}. ${advice}`.trim())
}
