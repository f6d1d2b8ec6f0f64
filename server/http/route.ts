import type { NextRequest } from 'next/server'
import { type Day, dayOf } from '@/domain/days'
import type { Params } from '@/domain/filter'
import { UserError } from '@/hooks-client/protocol/user-error'
import { type Database, database } from '../database/database'
import { crossSiteObjection, HOW_TO_SIGN_IN, isOwner } from './access'
import { HttpError } from './http-error'

/** Who may call a route. `sender` marks the ones that only take data in. */
export type Access = 'owner' | 'sender'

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

function authorise(request: NextRequest, _access: Access): void {
  const objection = crossSiteObjection(request)
  if (objection) throw new HttpError(403, objection)
  if (!isOwner(request)) throw new HttpError(401, `The token is missing or wrong. ${HOW_TO_SIGN_IN}`)
}

function errorReply(error: unknown): Response {
  if (error instanceof UserError) {
    return Response.json({ error: error.message }, { status: error instanceof HttpError ? error.status : 400 })
  }
  console.error(error)
  return Response.json({ error: 'The server failed; its log has the cause. Nothing was changed.' }, { status: 500 })
}

/** A route handler that authorises before it reads anything. What `handle` returns is sent as JSON, unless it is a Response. */
export function route<Path = Record<string, never>>(
  access: Access,
  handle: (context: RouteContext<Path>) => Promise<object>,
) {
  return async (request: NextRequest, { params }: { params: Promise<unknown> }): Promise<Response> => {
    try {
      authorise(request, access)
      const db = database()
      const now = Date.now()
      const query = Object.fromEntries(request.nextUrl.searchParams)
      const reply = await handle({ request, db, query, path: (await params) as Path, now, today: dayOf(now, db.zone) })
      return reply instanceof Response ? reply : Response.json(reply)
    } catch (error) {
      return errorReply(error)
    }
  }
}
