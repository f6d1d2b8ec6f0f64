import { taskOf } from '@/domain/flags/flag-task'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'
import { flagDossier } from '@/server/read/flags/dossier'
import { findFlag } from '@/server/read/flags/flags'

export const GET = route<{ id: string }>('reader', async ({ db, path }) => {
  const task = taskOf(await flagDossier(db, await findFlag(db, requireId(path.id, 'flag'))))
  return new Response(task, { headers: { 'content-type': 'text/markdown; charset=utf-8' } })
})
