import { type ChildProcess, spawn } from 'node:child_process'
import type { Readable } from 'node:stream'

export interface HookProcess {
  program: string
  args: string[]
  cwd: string
  env: Record<string, string | undefined>
  stdin: string
  timeoutMs: number
}

export interface HookExit {
  exitCode: number | null
  stdout: string
  stderr: string
  timedOut: boolean
  durationMs: number
}

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024
/** How long Claude Code waits for a background child that holds the hook's streams. */
const LINGER_MS = 500

const running = new Set<ChildProcess>()

// Each hook has a process group of its own, which the terminal's Ctrl-C does not reach.
process.on('exit', () => running.forEach(killGroup))

/** Runs a hook as Claude Code does: in a session of its own, with sockets for streams, and killed at its timeout. */
export function spawnHook({ program, args, cwd, env, stdin, timeoutMs }: HookProcess): Promise<HookExit> {
  return new Promise((resolve) => {
    const startedAt = performance.now()
    const child = spawn(program, args, { cwd, env: env as NodeJS.ProcessEnv, detached: true })
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)]
    let timedOut = false
    const expire = () => {
      timedOut = true
      killGroup(child)
    }
    let timer = setTimeout(expire, Math.min(timeoutMs, 2 ** 31 - 1))
    const finish = (exitCode: number | null, startError = '') => {
      clearTimeout(timer)
      running.delete(child)
      for (const stream of child.stdio) stream?.destroy()
      const durationMs = Math.round(performance.now() - startedAt)
      resolve({ exitCode, stdout: stdout(), stderr: startError || stderr(), timedOut, durationMs })
    }
    running.add(child)
    child.on('error', (error) => finish(1, error.message))
    child.on('close', (exitCode) => finish(exitCode))
    child.on('exit', (exitCode) => {
      clearTimeout(timer)
      timer = setTimeout(finish, LINGER_MS, exitCode)
    })
    // A hook need not read its input.
    child.stdin.on('error', () => {})
    child.stdin.end(stdin)
  })
}

function collect(stream: Readable): () => string {
  const chunks: Buffer[] = []
  let size = 0
  stream.on('data', (chunk: Buffer) => {
    size += chunk.length
    if (size <= MAX_OUTPUT_BYTES) chunks.push(chunk)
  })
  return () => Buffer.concat(chunks).toString()
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL')
  } catch {
    // It has ended by itself.
  }
}
