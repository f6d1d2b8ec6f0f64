import { sendTestAlert } from '@/server/alerts/deliver-alerts'
import { route } from '@/server/http/route'

export const POST = route('owner', ({ db, now }) => sendTestAlert(db, now))
