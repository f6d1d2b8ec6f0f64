import { flagChangeSchema } from '@/domain/review/flag'
import { findFlag } from '@/server/flags/flags'
import { changeFlag } from '@/server/flags/raise-flag'
import { requireId } from '@/server/http/path-id'
import { readSigned } from '@/server/http/read-signed'
import { route } from '@/server/http/route'

export const GET = route<{ id: string }>('owner', ({ db, path }) => findFlag(db, requireId(path.id, 'flag')))

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path, now }) =>
  changeFlag(db, requireId(path.id, 'flag'), await readSigned(request, flagChangeSchema), now),
)
