import { withIsoTime } from '@/domain/run'
import { found } from '@/server/http/http-error'
import { route } from '@/server/http/route'
import { findRun } from '@/server/queries/run-detail'

export const GET = route<{ id: string }>('owner', async ({ db, path }) =>
  withIsoTime(found(await findRun(db, path.id), 'run')),
)
