import { sendTestAlert } from '@/server/edges/alerts/deliver-alerts'
import { route } from '@/server/edges/http/route'

export const POST = route('owner', ({ db, now }) => sendTestAlert(db, now))
