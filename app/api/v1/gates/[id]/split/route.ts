import { splitSchema } from '@/domain/gate-edits'
import { splitGate } from '@/server/gates/edit-gate'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { requireId } from '@/server/review/request'

export const POST = route<{ id: string }>('owner', async ({ db, request, path }) =>
  splitGate(db, requireId(path.id, 'gate'), await readJson(request, splitSchema)),
)
