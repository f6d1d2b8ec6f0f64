import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'
import { undoLabels } from '@/server/review/labels'

export const DELETE = route<{ id: string }>('owner', async ({ db, path, now }) => {
  await undoLabels(db, requireId(path.id, 'label'), now)
  return {}
})
