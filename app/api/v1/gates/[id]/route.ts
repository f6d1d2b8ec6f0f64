import { gateEditSchema } from '@/domain/gate-edits'
import { editGate } from '@/server/gates/edit-gate'
import { findGate, handlersOf } from '@/server/gates/find-gate'
import { readJson } from '@/server/http/body'
import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'

export const GET = route<{ id: string }>('owner', async ({ db, path }) => {
  const gate = await findGate(db, requireId(path.id, 'gate'))
  return { ...gate, handlers: await handlersOf(db, gate.id) }
})

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path }) =>
  editGate(db, requireId(path.id, 'gate'), await readJson(request, gateEditSchema)),
)
