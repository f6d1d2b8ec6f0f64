import { knownTokenHashes } from '@/server/edges/http/access'
import { errorReply } from '@/server/edges/http/error-reply'
import { prove } from '@/server/edges/http/sealed'

export async function GET(request: Request): Promise<Response> {
  return prove(request, knownTokenHashes).catch(errorReply)
}
