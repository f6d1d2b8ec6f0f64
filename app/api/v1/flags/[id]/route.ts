import { flagChangeSchema } from '@/domain/review/flag'
import { changeFlag, findFlag } from '@/server/flags/raise-flag'
import { route } from '@/server/http/route'
import { readSigned, requireId } from '@/server/review/request'

export const GET = route<{ id: string }>('owner', ({ db, path }) => findFlag(db, requireId(path.id, 'flag')))

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path, now }) =>
  changeFlag(db, requireId(path.id, 'flag'), await readSigned(request, flagChangeSchema), now),
)
