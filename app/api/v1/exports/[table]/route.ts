import { EXPORT_TABLES, exportParamsSchema } from '@/domain/exports/tables'
import { parseParams } from '@/domain/filter'
import { tableOf } from '@/server/exports/all-tables'
import { streamExport } from '@/server/exports/stream-export'
import { found } from '@/server/http/http-error'
import { route } from '@/server/http/route'

export const GET = route<{ table: string }>('owner', async (context) => {
  const name = found(
    EXPORT_TABLES.find((table) => table === context.path.table),
    `table. The tables are: ${EXPORT_TABLES.join(', ')}`,
  )
  return streamExport(
    name,
    tableOf(name, context.query),
    parseParams(exportParamsSchema, context.query).format,
    context,
  )
})
