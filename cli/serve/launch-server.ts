import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer, isIPv6 } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { distPath } from '@/hooks-client/dist-path'
import { UserError } from '@/hooks-client/protocol/user-error'
import type { ServerConfig } from '@/server/config'

const LOCAL_NAME: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

export interface RunningServer {
  url: string
  /** Aborts when the server has ended, whether by itself or because this process was told to stop. */
  ended: AbortSignal
  stop(): void
}

/** Finds out now, and in plain words, whether the port can be had. Port 0 becomes a free one. */
async function claimPort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host)
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is taken. If Gatewatch is not running there already, choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${error.code}).`,
    )
  })
  const { port: claimed } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return claimed
}

async function untilReady(url: string, child: ChildProcess, ended: AbortSignal): Promise<void> {
  let failure = 'The server stopped before it was ready.'
  child.on('message', (message: { failed?: string }) => {
    failure = message.failed ?? failure
  })
  while (!ended.aborted) {
    if (
      await fetch(`${url}/api/health`, { signal: ended }).then(
        (reply) => reply.ok,
        () => false,
      )
    )
      return
    await sleep(25)
  }
  throw new UserError(failure)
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
    // Next's greeting, on stdout, would show a link that does not sign in.
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const end = new AbortController()
  const stop = (): void => void child.kill()
  child.once('close', (_code, signal) => {
    if (!child.killed && signal !== 'SIGINT') {
      process.exitCode = 1
      if (signal) console.error(`gatewatch: The server was ended by ${signal}.`)
    }
    end.abort()
  })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, stop)

  const name = LOCAL_NAME[config.host] ?? config.host
  const url = `http://${isIPv6(name) ? `[${name}]` : name}:${config.port}`
  await untilReady(url, child, end.signal)
  return { url, ended: end.signal, stop }
}
