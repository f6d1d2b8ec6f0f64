import { NextRequest } from 'next/server'
import type { z } from 'zod'
import { type Day, dayOf } from '@/domain/days'
import type { Params } from '@/domain/filter'
import { type Database, database } from '@/server/store/database/database'
import { HttpError } from '@/server/store/http-error'
import { TICKET } from '../access/browser-script'
import type { LimitedAccess } from '../access/secrets'
import { isOwner, knownTokenHashes, limitedAccess, needsTicket } from './access'
import { readJson } from './body'
import { errorReply } from './error-reply'
import { addressMistake, crossSiteObjection } from './objections'
import { answerSealed } from './sealed'
import { ticketPage } from './ticket-page'

/** Who may call a route, beside the owner. `sender` is for those that only take data in; `reader` for what an agent may see. */
export type Access = 'owner' | LimitedAccess

const CAN_ONLY: Record<LimitedAccess, string> = { sender: 'send', reader: 'read gates, findings, runs and flags' }

export interface RouteContext<Path> {
  request: NextRequest
  db: Database
  /** The query string. */
  query: Params
  /** The dynamic parts of the path. */
  path: Path
  now: number
  today: Day
}

const PRIVATE_REPLY = {
  'cache-control': 'no-store',
  // A report is a page with styles and pictures of its own. No reply runs a script or loads anything.
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
}

async function authorise(request: NextRequest, access: Access, db: Database, now: number): Promise<void> {
  if (await isOwner(request, db, now)) return
  const granted = await limitedAccess(request, db, now)
  if (!granted) {
    throw new HttpError(
      401,
      'The token is missing, wrong or revoked. Send the one in the server’s ~/.gatewatch/token as a Bearer token, or one from `gatewatch token create`.',
    )
  }
  if (granted !== access)
    throw new HttpError(403, `This token can only ${CAN_ONLY[granted]}. Set GATEWATCH_TOKEN to the owner’s token.`)
}

/** A route handler that authorises before it reads anything. What `handle` returns is sent as JSON (nothing as `{}`), unless it is a Response. */
export function route<Path = Record<string, never>>(
  access: Access,
  handle: (context: RouteContext<Path>) => Promise<unknown>,
) {
  async function answer(request: NextRequest, params: Promise<unknown>): Promise<Response> {
    const db = database()
    const now = Date.now()
    if (await needsTicket(request, db, now)) return ticketPage()
    await authorise(request, access, db, now)
    const mistake = addressMistake(request)
    if (mistake) throw new HttpError(400, mistake)
    const { [TICKET]: _, ...query } = Object.fromEntries(request.nextUrl.searchParams)
    const reply = await handle({ request, db, query, path: (await params) as Path, now, today: dayOf(now, db.zone) })
    return reply instanceof Response ? reply : Response.json(reply ?? {})
  }
  async function admit(request: NextRequest, params: Promise<unknown>): Promise<Response> {
    const objection = crossSiteObjection(request)
    if (objection) throw new HttpError(403, objection)
    const sealed = await answerSealed(request, knownTokenHashes, (url, init) =>
      answer(new NextRequest(url, init), params),
    )
    return sealed ?? answer(request, params)
  }
  return async (request: NextRequest, { params }: { params: Promise<unknown> }): Promise<Response> => {
    const reply = await admit(request, params).catch(errorReply)
    for (const [name, value] of Object.entries(PRIVATE_REPLY))
      if (!reply.headers.has(name)) reply.headers.set(name, value)
    return reply
  }
}

/** A request's body with who made it: the name that it gives, else how it came. */
export async function readSigned<Schema extends z.ZodType<{ by?: string }>>(
  request: NextRequest,
  schema: Schema,
): Promise<z.output<Schema> & { by: string }> {
  const body = await readJson(request, schema)
  return { ...body, by: body.by ?? (request.headers.has('authorization') ? 'API' : 'owner') }
}
