import { splitSchema } from '@/domain/gates/gate-edits'
import { splitGate } from '@/server/actions/gates/edit-gate'
import { readJson } from '@/server/edges/http/body'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'

export const POST = route<{ id: string }>('owner', async ({ db, request, path }) =>
  splitGate(db, requireId(path.id, 'gate'), await readJson(request, splitSchema)),
)
