import { forgetRequestSchema } from '@/domain/forget'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { runOnThread } from '@/server/workers/run-task'

export const POST = route('owner', async ({ request }) =>
  runOnThread('previewForget', await readJson(request, forgetRequestSchema)),
)
