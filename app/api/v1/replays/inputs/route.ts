import { route } from '@/server/http/route'
import { recordedInputs } from '@/server/replays/recorded-inputs'

export const GET = route('owner', ({ db, query, today }) => recordedInputs(db, query, today))
