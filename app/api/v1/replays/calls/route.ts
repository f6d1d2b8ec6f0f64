import { route } from '@/server/edges/http/route'
import { recordedCalls } from '@/server/read/replay/recorded-calls'

export const GET = route('owner', ({ db, query, today }) => recordedCalls(db, query, today))
