import { personaAssignmentSchema } from '@/domain/gates/gate-edits'
import { assignPersona } from '@/server/actions/gates/edit-gate'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { reposWithPaths } from '@/server/read/runs/places'

export const GET = route('owner', async ({ db }) => ({ repos: await reposWithPaths(db) }))

export const PATCH = route('owner', async ({ db, request }) => {
  await assignPersona(db, await readJson(request, personaAssignmentSchema))
})
