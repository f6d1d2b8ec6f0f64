import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { z } from 'zod'
import { describeIssues, UserError } from '@/core/user-error'
import { MAX_BODY_BYTES } from '@/core/wire/run'
import { HttpError } from '@/server/store/http-error'
import { JsonGauge } from './json-gauge'

export function tooLarge(): HttpError {
  return new HttpError(413, `The body is larger than ${MAX_BODY_BYTES / 2 ** 20} MiB. Send fewer runs at a time.`)
}

/** What the reader leaves is read and thrown away. Left in the connection, it would stall the sender's next request. */
async function* chunksOf(body: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = body.getReader()
  const discardRest = async (): Promise<void> => {
    while (!(await reader.read()).done);
  }
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value
  } finally {
    discardRest().catch(() => {})
  }
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) throw tooLarge()
    yield chunk
  }
}

function unzipped(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure anywhere in the pipeline reaches whoever reads its end.
  return withinLimit(pipeline(Readable.from(chunks), createGunzip({ chunkSize: 2 ** 18 }), () => {}))
}

/** The bytes of a body, unzipped. It is refused as soon as it is too large, or as soon as `check` throws. */
export async function readBody(request: Request, check?: (chunk: Uint8Array) => void): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > MAX_BODY_BYTES) throw tooLarge()
  const encoding = request.headers.get('content-encoding')?.toLowerCase() ?? 'identity'
  if (!['identity', 'gzip'].includes(encoding)) throw new HttpError(415, 'The only Content-Encoding taken is gzip.')
  if (!request.body) return new Uint8Array()
  const sent = withinLimit(chunksOf(request.body))
  const chunks: Uint8Array[] = []
  try {
    for await (const chunk of encoding === 'gzip' ? unzipped(sent) : sent) {
      check?.(chunk)
      chunks.push(chunk)
    }
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`The body could not be read: ${(error as Error).message}.`)
  }
  return Buffer.concat(chunks)
}

/** The bytes of a JSON body. It is refused as soon as it passes a limit of size, depth or count. */
export function readBytes(request: Request): Promise<Uint8Array> {
  const gauge = new JsonGauge()
  return readBody(request, (chunk) => gauge.read(chunk))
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
