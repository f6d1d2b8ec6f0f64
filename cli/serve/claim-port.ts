import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { UserError } from '@/core/user-error'

/** Finds out now, and in plain words, whether the port can be had. Port 0 becomes a free one. */
export async function claimPort(host: string, port: number): Promise<number> {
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
