import { route } from '@/server/edges/http/route'
import { runTaskOnBody } from '@/server/edges/workers/run-task'

export const POST = route('sender', ({ db, request }) => runTaskOnBody('packedRuns', db, request))
