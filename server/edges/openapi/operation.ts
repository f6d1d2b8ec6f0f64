import { z } from 'zod'
import type { ZodOpenApiOperationObject } from 'zod-openapi'
import type { Access } from '../http/route'

export interface Operation {
  summary: string
  /** `owner` by default; `anyone` needs no token. */
  access?: Access | 'anyone'
  /** The schema of the one parameter in the path, which is otherwise a number. */
  path?: z.ZodType
  query?: z.ZodObject[]
  body?: z.ZodType
  /** What a success holds: a schema, or words. */
  reply?: z.ZodType | string
  /** Its media types, where it is not only JSON. */
  types?: string[]
}

/** By method and path, such as `GET /api/v1/runs/{id}`. */
export type Operations = Record<string, Operation>

const JSON_TYPE = 'application/json'
const errorSchema = z.object({ error: z.string() }).meta({ id: 'Error' })
const SECURITY: Record<Access | 'anyone', Record<string, string[]>[]> = {
  anyone: [],
  owner: [{ ownerToken: [] }],
  sender: [{ ownerToken: [] }, { sendToken: [] }],
  reader: [{ ownerToken: [] }, { readToken: [] }],
}

/** `getRunsById`, for generated clients. */
function idOf(method: string, path: string): string {
  const words =
    path
      .replace(/^\/api(\/v1)?/, '')
      .replace('{', 'by-')
      .match(/\w+/g) ?? []
  return method + words.map((word) => word.replace(/^./, (first) => first.toUpperCase())).join('')
}

export function describeOperation(method: string, path: string, operation: Operation): ZodOpenApiOperationObject {
  const { summary, access = 'owner', query, body, reply = 'Done.', types = [JSON_TYPE] } = operation
  const parameter = /\{(\w+)\}/.exec(path)?.[1]
  const json = typeof reply === 'string' ? z.looseObject({}) : reply
  return {
    operationId: idOf(method, path),
    summary,
    security: SECURITY[access],
    requestParams: {
      ...(parameter && { path: z.object({ [parameter]: operation.path ?? z.int32() }) }),
      ...(query && { query: z.object(Object.assign({}, ...query.map(({ shape }) => shape))) }),
    },
    requestBody: body && { required: true, content: { [JSON_TYPE]: { schema: body } } },
    responses: {
      200: {
        description: typeof reply === 'string' ? reply : summary,
        content: Object.fromEntries(types.map((type) => [type, { schema: type === JSON_TYPE ? json : z.string() }])),
      },
      ...(access !== 'anyone' && {
        '4XX': { description: 'A refusal that names its cause.', content: { [JSON_TYPE]: { schema: errorSchema } } },
      }),
    },
  }
}
