import { route } from '@/server/http/route'
import { runTask } from '@/server/workers/run-task'

export const POST = route('sender', ({ db, request }) => runTask('transcripts', db, request))
