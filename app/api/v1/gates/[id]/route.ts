import { gateEditSchema } from '@/domain/gate-edits'
import { editGate, findGate, handlersOf } from '@/server/gates/edit-gate'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { requireId } from '@/server/review/request'

export const GET = route<{ id: string }>('owner', async ({ db, path }) => {
  const gate = await findGate(db, requireId(path.id, 'gate'))
  return { ...gate, handlers: await handlersOf(db, gate.id) }
})

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path }) =>
  editGate(db, requireId(path.id, 'gate'), await readJson(request, gateEditSchema)),
)
