import { issuePass } from '@/server/edges/access/secrets'
import { sessionKey } from '@/server/edges/access/sessions'
import { sessionId } from '@/server/edges/http/access'
import { route } from '@/server/edges/http/route'

export const POST = route('owner', async ({ request, now }) => ({
  ticket: issuePass('ticket', sessionKey(sessionId(request)), now),
}))
