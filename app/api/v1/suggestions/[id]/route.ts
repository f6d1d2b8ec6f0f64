import { turnDownSuggestion } from '@/server/actions/review/suggestions'
import { route } from '@/server/edges/http/route'

export const DELETE = route<{ id: string }>('owner', ({ db, path }) => turnDownSuggestion(db, path.id))
