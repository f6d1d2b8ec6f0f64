import { taskOf } from '@/domain/review/flag-task'
import { flagDossier } from '@/server/flags/dossier'
import { findFlag } from '@/server/flags/flags'
import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'

export const GET = route<{ id: string }>('owner', async ({ db, path }) => {
  const task = taskOf(await flagDossier(db, await findFlag(db, requireId(path.id, 'flag'))))
  return new Response(task, { headers: { 'content-type': 'text/markdown; charset=utf-8' } })
})
