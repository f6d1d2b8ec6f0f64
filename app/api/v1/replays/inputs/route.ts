import { route } from '@/server/edges/http/route'
import { recordedInputs } from '@/server/read/replay/recorded-inputs'

export const GET = route('owner', ({ db, query, today }) => recordedInputs(db, query, today))
