import { NextResponse } from 'next/server'
import { endSession } from '@/server/edges/access/sessions'
import { cookieName, sessionId } from '@/server/edges/http/access'
import { route } from '@/server/edges/http/route'

export const DELETE = route('owner', async ({ db, request }) => {
  await endSession(db, sessionId(request))
  const reply = NextResponse.json({})
  reply.cookies.delete(cookieName(request))
  return reply
})
