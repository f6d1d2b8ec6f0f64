import { forgetRequestSchema } from '@/domain/forget'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { runOnThread } from '@/server/edges/workers/run-task'

export const POST = route('owner', async ({ request }) =>
  runOnThread('previewForget', await readJson(request, forgetRequestSchema)),
)
