import type { NextRequest } from 'next/server'
import type { z } from 'zod'
import { readJson } from './body'

/** A request's body with who made it: the name that it gives, else how it came. */
export async function readSigned<Schema extends z.ZodType<{ by?: string }>>(
  request: NextRequest,
  schema: Schema,
): Promise<z.output<Schema> & { by: string }> {
  const body = await readJson(request, schema)
  return { ...body, by: body.by ?? (request.headers.has('authorization') ? 'API' : 'owner') }
}
