import { webhookRequestSchema } from '@/domain/alerts/webhook'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { isDemo } from '@/server/store/config'
import { HttpError } from '@/server/store/http-error'
import { removeWebhook, setWebhook, webhookStatus } from '@/server/store/webhook-setting'

export const GET = route('owner', ({ db }) => webhookStatus(db))

export const PUT = route('owner', async ({ db, request, now }) => {
  if (isDemo()) throw new HttpError(403, 'The demo has no sign-in, so it sends nothing anywhere.')
  const scheme = request.headers.get('x-forwarded-proto') === 'https' ? 'https' : 'http'
  await setWebhook(db, await readJson(request, webhookRequestSchema), `${scheme}://${request.headers.get('host')}`, now)
  return webhookStatus(db)
})

export const DELETE = route('owner', ({ db }) => removeWebhook(db))
