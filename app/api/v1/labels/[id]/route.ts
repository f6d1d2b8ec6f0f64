import { undoLabels } from '@/server/actions/review/labels'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'

export const DELETE = route<{ id: string }>('owner', async ({ db, path, now }) => {
  await undoLabels(db, requireId(path.id, 'label'), now)
})
