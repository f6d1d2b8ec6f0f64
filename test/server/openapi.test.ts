import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { OPERATIONS_BY_TAG, openApiDocument } from '@/server/edges/openapi/document'
import { aRun, BLOCK } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { startServer } from '../support/server'

const OPERATIONS = Object.assign({}, ...Object.values(OPERATIONS_BY_TAG))

/** Each handler in app/api, with its source. */
const HANDLERS = globSync('api/**/route.ts', { cwd: join(PROJECT_ROOT, 'app') }).flatMap((file) => {
  const source = readFileSync(join(PROJECT_ROOT, 'app', file), 'utf8')
  const path = `/${file.replace('/route.ts', '').replace(/\[(\w+)\]/g, '{$1}')}`
  return source.split(/^export /m).flatMap((code) => {
    const method = /^(?:const|async function) (GET|POST|PUT|PATCH|DELETE)\b/.exec(code)?.[1]
    return method ? { route: `${method} ${path}`, code, source } : []
  })
})

test('the document has every route, and no other', () => {
  const described = Object.entries(openApiDocument().paths ?? {}).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  )
  expect(described.sort(), 'Describe each route in server/edges/openapi/').toEqual(
    HANDLERS.map(({ route }) => route).sort(),
  )
})

test('no pattern needs the Unicode flag, which JSON Schema cannot give it', () => {
  expect(JSON.stringify(openApiDocument())).not.toMatch(/\\p\{/i)
})

test.each(HANDLERS)('$route is described with the access and schemas that it has', async ({ route, code, source }) => {
  const { access = 'owner', body, query = [] } = OPERATIONS[route]
  expect(access).toBe(/'(owner|sender|reader)'/.exec(code)?.[1] ?? 'anyone')
  for (const [, name] of code.matchAll(/\b(\w+Schema)\b/g)) {
    const module = new RegExp(`import {[^}]*\\b${name}\\b[^}]*} from '@/(.+)'`).exec(source)?.[1]
    if (module) expect([body, ...query], name).toContain((await import(join(PROJECT_ROOT, module)))[name])
  }
})

test('real requests and replies fit the served document', async () => {
  const server = await startServer()
  const document = await server.api('/api/v1/openapi.json')
  const $defs = document.components.schemas
  const schemaOf = ({ content }) =>
    z.fromJSONSchema(
      JSON.parse(
        JSON.stringify({ ...content['application/json'].schema, $defs }).replaceAll(
          '#/components/schemas/',
          '#/$defs/',
        ),
      ),
    )

  const { requestBody, responses } = document.paths['/api/v1/runs'].post
  const runs = [
    aRun({ ...BLOCK, id: 'one' }),
    aRun({ exitCode: 1, stderr: 'BLOCKED: no.', startedAt: new Date().toISOString() }),
  ]
  expect(schemaOf(requestBody).safeParse({ runs }).error).toBeUndefined()
  expect(schemaOf(requestBody).safeParse({ runs: [{ ...runs[0], command: undefined }] }).success).toBe(false)
  expect(schemaOf(responses[200]).parse(await server.api('/api/v1/runs', { runs }))).toMatchObject({ accepted: 2 })

  for (const path of ['gates', 'runs', 'runs/{id}', 'findings', 'reports/{week}', 'limits', 'revision']) {
    const reply = await server.api(`/api/v1/${path.replace('{id}', 'one').replace('{week}', 'last')}`)
    const schema = schemaOf(document.paths[`/api/v1/${path}`].get.responses[200])
    expect([schema.safeParse(reply).error, schema.safeParse({}).success], path).toEqual([undefined, false])
  }
})
