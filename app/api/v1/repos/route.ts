import { personaAssignmentSchema } from '@/domain/gate-edits'
import { assignPersona } from '@/server/gates/assign-persona'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { allRepos } from '@/server/queries/places'

export const GET = route('owner', async ({ db }) => ({ repos: await allRepos(db) }))

export const PATCH = route('owner', async ({ db, request }) => {
  await assignPersona(db, await readJson(request, personaAssignmentSchema))
  return {}
})
