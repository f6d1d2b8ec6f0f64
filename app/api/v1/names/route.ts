import { route } from '@/server/edges/http/route'
import { filterNames } from '@/server/read/runs/filter-names'

export const GET = route('reader', ({ db }) => filterNames(db))
