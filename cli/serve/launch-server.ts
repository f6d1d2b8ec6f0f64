import { fork } from 'node:child_process'
import { isIPv6 } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { UserError } from '@/core/user-error'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import { distPath } from '@/hooks-client/files/paths'
import type { ServerConfig } from '@/server/store/config'
import { onInterrupt, printable } from '../terminal'
import { claimPort } from './claim-port'

const LOCAL_NAME: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

export interface RunningServer {
  url: string
  /** Aborts when the server has ended, whether by itself or because this process was told to stop. */
  ended: AbortSignal
  stop(): void
}

async function untilReady(server: Destination, ended: AbortSignal): Promise<void> {
  // Another program may have taken the port since it was found free.
  const isOurs = (): Promise<unknown> => callApi(server, '/api/v1/revision', { signal: ended }).catch(() => null)
  while (!ended.aborted) {
    const reply = await fetch(`${server.url}/api/health`, { signal: ended }).catch(() => null)
    if (reply?.ok && (await isOurs())) return
    await sleep(25)
  }
  throw ended.reason
}

/** Starts the server in a process of its own, and waits until it answers. */
export async function launchServer(asked: ServerConfig): Promise<RunningServer> {
  const config = { ...asked, port: await claimPort(asked.host, asked.port) }
  const child = fork(distPath('server', 'main.js'), {
    env: {
      ...process.env,
      GATEWATCH_SERVER: JSON.stringify(config),
      NEXT_TELEMETRY_DISABLED: '1',
      NEXT_MANUAL_SIG_HANDLE: '1',
    },
    // V8 would let garbage grow to four times the live heap: 250 MB more at the peak of taking in 50,000 runs.
    // Optimising Prisma's WebAssembly, which our SQL barely uses, would take 50 MB and half a second at the start.
    // Threads that help to collect garbage would take a tenth of ingest's rate from our own.
    execArgv: ['--heap-growing-percent=60', '--liftoff-only', '--single-threaded-gc'],
    // Next's greeting, on stdout, would show a link that does not sign in.
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const end = new AbortController()
  const stop = (): void => void child.kill()
  let failure: string | undefined
  let isReady = false
  child.on('message', (message: { failed?: string }) => {
    failure = message.failed ?? failure
  })
  child.once('close', (code, signal) => {
    const message = failure ?? `The server ended (${signal ?? `status ${code}`}).`
    if (isReady && !child.killed && signal !== 'SIGINT') {
      process.exitCode = 1
      console.error(`gatewatch: ${printable(message)}`)
    }
    end.abort(isReady ? undefined : new UserError(message))
  })
  onInterrupt(stop)

  const name = LOCAL_NAME[config.host] ?? config.host
  const url = `http://${isIPv6(name) ? `[${name}]` : name}:${config.port}`
  await untilReady({ url, token: config.token ?? '' }, end.signal)
  isReady = true
  return {
    url,
    ended: end.signal,
    stop,
  }
}
