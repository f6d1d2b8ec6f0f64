import { flagChangeSchema } from '@/domain/flags/flag'
import { changeFlag } from '@/server/actions/flags/raise-flag'
import { requireId } from '@/server/edges/http/path-id'
import { readSigned, route } from '@/server/edges/http/route'
import { withFlagSteps } from '@/server/read/findings/commands'
import { findFlag } from '@/server/read/flags/flags'

export const GET = route<{ id: string }>('reader', async ({ db, path, now }) => {
  const [flag] = await withFlagSteps(db, [await findFlag(db, requireId(path.id, 'flag'))], now)
  return flag
})

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path, now }) =>
  changeFlag(db, requireId(path.id, 'flag'), await readSigned(request, flagChangeSchema), now),
)
