import { route } from '@/server/http/route'
import { runTaskOnBody } from '@/server/workers/run-task'

export const POST = route('sender', ({ db, request }) => runTaskOnBody('transcripts', db, request))
