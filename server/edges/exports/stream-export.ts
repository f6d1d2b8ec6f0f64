import { setImmediate as nextTurn } from 'node:timers/promises'
import type { FlatRow } from '@/domain/exports/columns'
import { CSV_TYPE, csvHeader, csvRows } from '@/domain/exports/csv'
import type { ExportFormat } from '@/domain/exports/tables'
import type { ExportRequest, ExportTable } from './export-table'

const NAME_CHARS = 80

/** A name may hold a repo's, so only letters and digits are kept: of any script, and in ASCII for old clients (RFC 6266). */
function fileNames(name: string): string {
  const safe = [...name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '_')].slice(-NAME_CHARS).join('')
  const ascii = safe.replace(/[^\w.-]+/g, '_')
  return `filename="${ascii}"${ascii === safe ? '' : `; filename*=UTF-8''${encodeURIComponent(safe)}`}`
}

/** The headers of a download. */
export function attachment(
  name: string,
  type: string,
  disposition: 'attachment' | 'inline' = 'attachment',
): Record<string, string> {
  return {
    'content-type': type,
    'content-disposition': `${disposition}; ${fileNames(name)}`,
    'cache-control': 'no-store',
  }
}

interface Writer {
  type: string
  opening: string
  rows(rows: FlatRow[], isFirst: boolean): string
  closing: string
}

const WRITERS: Record<ExportFormat, (name: string, columns: string[]) => Writer> = {
  csv: (_, columns) => ({
    type: CSV_TYPE,
    opening: csvHeader(columns),
    rows: (rows) => csvRows(columns, rows),
    closing: '',
  }),
  json: (name) => ({
    type: 'application/json',
    opening: `{${JSON.stringify(name)}:[`,
    rows: (rows, isFirst) => `${isFirst ? '' : ','}\n${rows.map((row) => JSON.stringify(row)).join(',\n')}`,
    closing: '\n]}\n',
  }),
}

/** A download that reads a batch only when the client has taken the last, and stops when the client goes. */
export async function streamExport(
  name: string,
  table: ExportTable,
  format: ExportFormat,
  request: ExportRequest,
): Promise<Response> {
  const writer = WRITERS[format](name, table.columns)
  const batches = table.batches(request)
  // The first batch is read before the reply begins, so that a bad filter is still answered with its error.
  let batch = await batches.next()
  let isFirst = true
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(Buffer.from(writer.opening)),
    async pull(stream) {
      for (let wrote = false; !wrote && !batch.done; batch = await batches.next()) {
        wrote = batch.value.length > 0
        if (wrote) stream.enqueue(Buffer.from(writer.rows(batch.value, isFirst)))
        isFirst &&= !wrote
        // SQLite answers at once, so without this no other request would get a turn.
        await nextTurn()
      }
      if (!batch.done) return
      stream.enqueue(Buffer.from(writer.closing))
      stream.close()
    },
    cancel: async () => void (await batches.return()),
  })
  return new Response(body, { headers: attachment(`gatewatch-${name}.${format}`, writer.type) })
}
