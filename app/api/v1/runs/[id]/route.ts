import { withIsoTime } from '@/domain/run'
import { route } from '@/server/edges/http/route'
import { findRun } from '@/server/read/runs/run-detail'
import { found } from '@/server/store/http-error'

export const GET = route<{ id: string }>('reader', async ({ db, path }) =>
  withIsoTime(found(await findRun(db, path.id), 'run')),
)
