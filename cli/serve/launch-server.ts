import { fork } from 'node:child_process'
import { isIPv6 } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { distPath } from '@/hooks-client/dist-path'
import { UserError } from '@/hooks-client/protocol/user-error'
import { issuePass } from '@/server/access/passes'
import type { ServerConfig } from '@/server/config'
import { onInterrupt } from '../interrupt'
import { printable } from '../terminal'
import { claimPort } from './claim-port'

const LOCAL_NAME: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

export interface RunningServer {
  url: string
  /** A link that signs the owner in. Only at a terminal does it hold the token; in a log it lasts an hour. */
  printedLink(): string
  /** A link that signs the owner in once, and so may be seen on a browser's command line. */
  launchLink(): string
  /** Aborts when the server has ended, whether by itself or because this process was told to stop. */
  ended: AbortSignal
  stop(): void
}

async function untilReady(url: string, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    const reply = await fetch(`${url}/api/health`, { signal: ended }).catch(() => null)
    if (reply?.ok) return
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
    // On a roomy machine V8 lets garbage grow to four times the live heap.
    // Its helper threads for collecting it would only take cores from our workers.
    // Optimising Prisma's WebAssembly takes 50 MB, and the queries that matter are raw SQL, which barely uses it.
    execArgv: ['--heap-growing-percent=40', '--single-threaded-gc', '--liftoff-only'],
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
  await untilReady(url, end.signal)
  isReady = true
  const issuer = { token: config.token ?? '', port: config.port }
  const link = (secret: string): string => `${url}/?token=${encodeURIComponent(secret)}`
  return {
    url,
    printedLink: () => link(process.stdout.isTTY ? issuer.token : issuePass('printed', issuer, Date.now())),
    launchLink: () => link(issuePass('launch', issuer, Date.now())),
    ended: end.signal,
    stop,
  }
}
