import { createDocument, type ZodOpenApiPathsObject } from 'zod-openapi'
import manifest from '@/package.json'
import { JUDGING } from './judging'
import { FORGETTING, MANAGING } from './managing'
import { describeOperation } from './operation'
import { READING } from './reading'
import { SENDING } from './sending'

export const OPERATIONS_BY_TAG = {
  Sending: SENDING,
  Reading: READING,
  Judging: JUDGING,
  Managing: MANAGING,
  Forgetting: FORGETTING,
}

/** Its parameters and bodies are the very schemas that check requests. */
export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {}
  for (const [tag, operations] of Object.entries(OPERATIONS_BY_TAG)) {
    for (const [route, operation] of Object.entries(operations)) {
      const [method, path] = route.split(' ') as [string, string]
      const verb = method.toLowerCase()
      paths[path] = { ...paths[path], [verb]: { tags: [tag], ...describeOperation(verb, path, operation) } }
    }
  }
  const bearer = { type: 'http', scheme: 'bearer' } as const
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Gatewatch', version: manifest.version, description: manifest.description },
      servers: [{ url: '/' }],
      components: {
        securitySchemes: {
          ownerToken: { ...bearer, description: 'GATEWATCH_TOKEN, or the server’s ~/.gatewatch/token.' },
          sendToken: { ...bearer, description: 'From `gatewatch token create`.' },
          readToken: { ...bearer, description: 'From `gatewatch token create --read`.' },
        },
      },
      paths,
    },
    {
      // Many validators misread \p{…}, and would refuse good requests. Such patterns only keep out control characters.
      override: ({ jsonSchema }) => {
        for (const part of [jsonSchema, ...(jsonSchema.allOf ?? [])]) {
          if (/\\p\{/i.test(part.pattern ?? '')) delete part.pattern
        }
      },
    },
  )
}
