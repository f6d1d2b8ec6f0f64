import { UserError } from '@/core/user-error'
import { HttpError } from '@/server/store/http-error'
import { logFailure } from '@/server/store/log'

/** Faults that pass, as SQLite, PostgreSQL and Prisma word them. `gatewatch status` shows these messages. */
const OUTAGES: [sign: RegExp, message: string][] = [
  [/database is locked|Operation has timed out/, 'Another process holds the lock of the server’s database.'],
  [/ERR_WORKER_OUT_OF_MEMORY/, 'A thread of the server ran out of memory, and was replaced.'],
  [/disk is full|No space left on device/, 'The disk of the server’s database is full.'],
  [
    /connect E[A-Z]+|reach database server|closed the connection|Connection terminated|the database system is/,
    'The server cannot reach its database.',
  ],
]

export function errorReply(error: unknown): Response {
  const reply = (status: number, message: string): Response => Response.json({ error: message }, { status })
  if (error instanceof UserError) return reply(error instanceof HttpError ? error.status : 400, error.message)
  const outage = OUTAGES.find(([sign]) => sign.test(String(error)))?.[1]
  // Clients retry every few seconds, so an outage gets a line and no stack.
  logFailure('A request', outage ?? error)
  return outage ? reply(503, outage) : reply(500, 'The server failed; its log has the cause.')
}
