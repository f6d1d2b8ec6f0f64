import { gateEditSchema } from '@/domain/gates/gate-edits'
import { editGate } from '@/server/actions/gates/edit-gate'
import { readJson } from '@/server/edges/http/body'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'
import { findGate, handlersOf } from '@/server/store/gates'

export const GET = route<{ id: string }>('owner', async ({ db, path }) => {
  const gate = await findGate(db, requireId(path.id, 'gate'))
  return { ...gate, handlers: await handlersOf(db, gate.id) }
})

export const PATCH = route<{ id: string }>('owner', async ({ db, request, path }) =>
  editGate(db, requireId(path.id, 'gate'), await readJson(request, gateEditSchema)),
)
