import { spawnSync } from 'node:child_process'
import { posix, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, writeFiles } from '../support/scratch'

const DATABASE = ['server/generated', '@prisma/client', 'libsql', 'pg']
const SERVER = ['server/edges', 'server/actions', 'server/read', 'server/ingest', 'server/store']
const BELOW_SERVER = ['domain', 'core', ...DATABASE]

/** The floors in docs/architecture.md. */
const MAY_IMPORT: Record<string, string[]> = {
  app: ['components', ...SERVER, 'domain', 'core'],
  components: ['domain', 'core'],
  'server/edges': [...SERVER, ...BELOW_SERVER],
  'server/actions': ['server/read', 'server/ingest', 'server/store', ...BELOW_SERVER],
  'server/read': ['server/store', ...BELOW_SERVER],
  'server/ingest': ['server/store', ...BELOW_SERVER],
  'server/store': BELOW_SERVER,
  domain: ['core'],
  cli: [...SERVER, 'demo', 'domain', 'gate-kit', 'hooks-client', 'core'],
  demo: ['domain', 'gate-kit', 'hooks-client', 'core'],
  'gate-kit': ['hooks-client', 'core'],
  'hooks-client': ['core'],
  core: [],
}

function lint(files: Record<string, string>) {
  const tree = scratchDir()
  writeFiles(tree, files)
  const args = [resolve('scripts/lint-imports.ts')]
  return spawnSync(resolve('node_modules/.bin/tsx'), args, { cwd: tree, encoding: 'utf8' })
}

function spellings(file: string, target: string): string[] {
  if (!(target in MAY_IMPORT) && target !== 'server/generated') return [target]
  const path = `${target}/some`
  return [`@/${path}`, posix.relative(posix.dirname(file), path).replace(/^(?!\.)/, './')]
}

test('the linter refuses each import that goes the wrong way, however it is spelt, and no other', () => {
  const imports = Object.keys(MAY_IMPORT).flatMap((folder) =>
    [`${folder}/`, `${folder}/one/two/`].flatMap((dir) =>
      [...Object.keys(MAY_IMPORT), ...DATABASE]
        .filter((target) => target !== folder)
        .flatMap((target) =>
          spellings(`${dir}file.ts`, target).map((from) => ({
            dir,
            from,
            isAllowed: MAY_IMPORT[folder].includes(target),
          })),
        ),
    ),
  )
  const forms = [
    (from) => `export { some } from '${from}'`,
    (from) => `import type { Some } from '${from}'`,
    (from) => `/* é */ await import('${from}')`,
  ]
  const { stderr } = lint(
    Object.fromEntries(imports.map(({ dir, from }, i) => [`${dir}case-${i}.ts`, forms[i % 3](from)])),
  )
  const refused = new Set([...stderr.matchAll(/case-(\d+)\.ts: .* may not import/g)].map(([, i]) => Number(i)))
  expect(imports.filter(({ isAllowed }, i) => isAllowed === refused.has(i))).toEqual([])
})

test('the linter refuses a cycle between folders, though no file is in one', () => {
  const oneWay = {
    'server/read/a/one.ts': `import '../b/two'`,
    'server/read/b/two.ts': `import '../loose'`,
    'server/read/loose.ts': `import './c/three'`,
    'server/read/c/three.ts': '',
  }
  expect(lint(oneWay)).toMatchObject({ status: 0, stderr: '' })
  expect(lint({ ...oneWay, 'server/read/c/back.ts': `import '../a/other'` })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('server/read/c/back.ts: its import from server/read/a/ is part of a cycle'),
  })
})
