import { withdrawRuling } from '@/server/actions/review/labels'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'

export const DELETE = route<{ id: string }>('owner', ({ db, path }) => withdrawRuling(db, requireId(path.id, 'ruling')))
