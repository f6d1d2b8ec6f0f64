import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { posix, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, writeFiles } from '../support/scratch'

const PROTOCOL = 'hooks-client/protocol'
const DATABASE = ['server/generated', '@prisma/client', 'libsql', 'pg']

/** The table in docs/architecture.md. */
const MAY_IMPORT: Record<string, string[]> = {
  app: ['components', 'server', 'domain', PROTOCOL],
  components: ['domain', PROTOCOL],
  server: ['domain', PROTOCOL, ...DATABASE],
  domain: [PROTOCOL],
  cli: ['server', 'demo', 'domain', 'hooks-client', PROTOCOL],
  demo: ['domain', 'hooks-client', PROTOCOL],
  'hooks-client': [PROTOCOL],
  [PROTOCOL]: [],
}

function spellings(file: string, target: string): string[] {
  if (!(target in MAY_IMPORT) && target !== 'server/generated') return [target]
  const path = `${target}/some`
  return [`@/${path}`, posix.relative(posix.dirname(file), path).replace(/^(?!\.)/, './')]
}

test('the linter refuses each import that goes the wrong way, however it is spelt, and no other', () => {
  const importers = Object.keys(MAY_IMPORT).flatMap((folder) => [
    [folder, `${folder}/`],
    ...(folder === PROTOCOL ? [] : [[folder, `${folder}/one/two/`]]),
  ])
  const imports = importers.flatMap(([folder, dir]) =>
    [...Object.keys(MAY_IMPORT), ...DATABASE]
      .filter((target) => target !== folder)
      .flatMap((target) =>
        spellings(`${dir}file.ts`, target).map((from) => ({
          dir,
          from,
          isAllowed: MAY_IMPORT[folder].includes(target),
        })),
      ),
  )
  const tree = scratchDir()
  const { overrides } = JSON.parse(readFileSync('biome.json', 'utf8'))
  writeFiles(tree, {
    'biome.json': JSON.stringify({ overrides }),
    ...Object.fromEntries(
      imports.map(({ dir, from }, i) => [`${dir}case-${i}.ts`, `export { some } from '${from}'\n`]),
    ),
  })

  const args = ['lint', '--reporter=github', '--max-diagnostics=none']
  const { stdout } = spawnSync(resolve('node_modules/.bin/biome'), args, { cwd: tree, encoding: 'utf8' })
  const refused = new Set([...stdout.matchAll(/noRestrictedImports.*?case-(\d+)\.ts/g)].map(([, i]) => Number(i)))
  expect(imports.filter(({ isAllowed }, i) => isAllowed === refused.has(i))).toEqual([])
})
