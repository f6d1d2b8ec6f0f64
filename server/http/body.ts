import type { z } from 'zod'
import { MAX_BODY_BYTES } from '@/hooks-client/protocol/run'
import { describeIssues, UserError } from '@/hooks-client/protocol/user-error'
import { HttpError } from './http-error'

function tooLarge(): HttpError {
  return new HttpError(413, `The body is larger than ${MAX_BODY_BYTES / 2 ** 20} MiB. Send fewer runs at a time.`)
}

/** The body's bytes, unzipped. Reading stops at the limit. */
export async function readBytes(request: Request): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > MAX_BODY_BYTES) throw tooLarge()
  const encoding = request.headers.get('content-encoding') ?? 'identity'
  if (!['identity', 'gzip'].includes(encoding)) throw new HttpError(415, 'The only Content-Encoding taken is gzip.')
  const stream = encoding === 'gzip' ? request.body?.pipeThrough(new DecompressionStream('gzip')) : request.body
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    for await (const chunk of (stream ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length
      if (size > MAX_BODY_BYTES) break
      chunks.push(chunk)
    }
  } catch (error) {
    throw new UserError(`The body could not be read: ${(error as Error).message}.`)
  }
  if (size > MAX_BODY_BYTES) throw tooLarge()
  return Buffer.concat(chunks)
}

export function parseJson<Schema extends z.ZodType>(bytes: Uint8Array, schema: Schema): z.output<Schema> {
  let json: unknown
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    throw new UserError(`The body is not JSON in UTF-8: ${(error as Error).message}`)
  }
  const parsed = schema.safeParse(json)
  if (!parsed.success) throw new UserError(describeIssues(parsed.error))
  return parsed.data
}

export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  return parseJson(await readBytes(request), schema)
}
