import { webhookRequestSchema } from '@/domain/alerts/webhook'
import { removeWebhook, setWebhook, webhookStatus } from '@/server/alerts/webhook-setting'
import { isDemo } from '@/server/config'
import { readJson } from '@/server/http/body'
import { HttpError } from '@/server/http/http-error'
import { route } from '@/server/http/route'

export const GET = route('owner', ({ db }) => webhookStatus(db))

export const PUT = route('owner', async ({ db, request, now }) => {
  if (isDemo()) throw new HttpError(403, 'The demo has no sign-in, so it sends nothing anywhere.')
  const scheme = request.headers.get('x-forwarded-proto') === 'https' ? 'https' : 'http'
  await setWebhook(db, await readJson(request, webhookRequestSchema), `${scheme}://${request.headers.get('host')}`, now)
  return webhookStatus(db)
})

export const DELETE = route('owner', async ({ db }) => {
  await removeWebhook(db)
  return {}
})
