import { knownTokenHashes } from '@/server/http/access'
import { errorReply } from '@/server/http/error-reply'
import { prove } from '@/server/http/sealed'

export async function GET(request: Request): Promise<Response> {
  return prove(request, knownTokenHashes).catch(errorReply)
}
