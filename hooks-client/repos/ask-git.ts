import { spawnSync } from 'node:child_process'

/** What a command that only reads prints. A repo's configuration can start a file monitor or a fetch, so both are off. */
export function askGit(dir: string, args: string[], input?: string): Buffer | null {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, GIT_ALLOW_PROTOCOL: '', GIT_LITERAL_PATHSPECS: '1' }
  const options = { env: env as unknown as NodeJS.ProcessEnv, input, timeout: 5000, maxBuffer: 2 ** 28 }
  const { status, stdout } = spawnSync('git', ['-C', dir, '-c', 'core.fsmonitor=', ...args], options)
  return status === 0 ? stdout : null
}
