import { route } from '@/server/http/route'
import { undoLabels } from '@/server/review/labels'
import { requireId } from '@/server/review/request'

export const DELETE = route<{ id: string }>('owner', async ({ db, path, now }) => {
  await undoLabels(db, requireId(path.id, 'label'), now)
  return {}
})
