import { mergeSchema } from '@/domain/gate-edits'
import { mergeGates } from '@/server/gates/edit-gate'
import { readJson } from '@/server/http/body'
import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'

export const POST = route<{ id: string }>('owner', async ({ db, request, path }) =>
  mergeGates(db, requireId(path.id, 'gate'), (await readJson(request, mergeSchema)).into),
)
