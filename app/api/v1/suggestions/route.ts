import { suggestionRequestSchema } from '@/domain/review/suggestion'
import { suggestLabel } from '@/server/actions/review/suggestions'
import { readSigned, route } from '@/server/edges/http/route'

// The one thing that a reader can store. Nothing reads it but the owner's list of suggestions.
export const POST = route('reader', async ({ db, request, now }) =>
  suggestLabel(db, await readSigned(request, suggestionRequestSchema), now),
)
