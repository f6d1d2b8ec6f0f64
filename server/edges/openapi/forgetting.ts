import { forgetRequestSchema } from '@/domain/forget'
import type { Operations } from './operation'

export const FORGETTING: Operations = {
  'GET /api/v1/repos': {
    summary: 'Every repo',
    reply: 'A list of `repos`, each with its `name`, its path as `key`, and its `otherPaths` on other machines.',
  },
  'POST /api/v1/forget/preview': {
    summary: 'Count what forgetting would take, and change nothing',
    body: forgetRequestSchema,
    reply: 'The `counts`, and whether the session or repo `isKnown`.',
  },
  'POST /api/v1/forget': {
    summary: 'Delete a session, a repo, a text or the expired text, for good',
    body: forgetRequestSchema,
    reply: 'The `counts` of what went, the `backups` that still hold it, and whether PostgreSQL `needsVacuum`.',
  },
}
