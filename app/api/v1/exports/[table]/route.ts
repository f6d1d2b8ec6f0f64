import { EXPORT_TABLES, exportParamsSchema } from '@/domain/exports/tables'
import { parseParams } from '@/domain/filter'
import { tableOf } from '@/server/edges/exports/all-tables'
import { streamExport } from '@/server/edges/exports/stream-export'
import { route } from '@/server/edges/http/route'
import { found } from '@/server/store/http-error'

export const GET = route<{ table: string }>('owner', async (context) => {
  const { path, query } = context
  const name = found(
    EXPORT_TABLES.find((table) => table === path.table),
    `table. The tables are: ${EXPORT_TABLES.join(', ')}`,
  )
  return streamExport(name, tableOf(name, query), parseParams(exportParamsSchema, query).format, context)
})
