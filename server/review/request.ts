import type { NextRequest } from 'next/server'
import type { z } from 'zod'
import { readJson } from '../http/body'
import { found } from '../http/http-error'

/** A request's body with who made it: the name that it gives, else how it came. */
export async function readSigned<Schema extends z.ZodType<{ by?: string }>>(
  request: NextRequest,
  schema: Schema,
): Promise<z.output<Schema> & { by: string }> {
  const body = await readJson(request, schema)
  return { ...body, by: body.by ?? (request.headers.has('authorization') ? 'API' : 'owner') }
}

/** The number in a path, or null where it is none that a table could hold. */
export function parseId(text: string): number | null {
  return /^\d{1,9}$/.test(text) ? Number(text) : null
}

export function requireId(text: string, what: string): number {
  return found(parseId(text), what)
}
