import { issuePass } from '@/server/access/passes'
import { sessionKey } from '@/server/access/sessions'
import { sessionId } from '@/server/http/access'
import { route } from '@/server/http/route'

export const POST = route('owner', async ({ request, now }) => ({
  ticket: issuePass('ticket', sessionKey(sessionId(request)), now),
}))
