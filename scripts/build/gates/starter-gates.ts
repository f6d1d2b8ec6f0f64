import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { STARTER_GATES } from '@/core/starter-gates'
import { runTool } from '../bundle'
import { bundleLibraries } from './libraries'
import { bundleSupport } from './support'

const SOURCE = 'gate-kit/starter-gates/gates'
const OUT = 'dist/starter-gates'
const BUNDLED_IMPORT = /^import (\w+|\{[^}]*\}) from '((?!node:)[^']+)'\n/gm
const OPTIONS = /^const OPTIONS = \{$[\s\S]*?^\};\n/m
/** tsc keeps comments but drops blank lines, so each goes through it as a comment. */
const BLANK_LINE = '//␤'
const STRIP_TYPES =
  '--ignoreConfig --noCheck --noResolve --verbatimModuleSyntax --target esnext --module preserve'.split(' ')

/** Writes each starter gate as one file: its own source without the types, then all that it imports. */
export async function buildStarterGates(scratch: string): Promise<void> {
  rmSync(OUT, { recursive: true, force: true })
  mkdirSync(OUT, { recursive: true })
  const gates = STARTER_GATES.map(({ name }) => ({ name, source: readFileSync(join(SOURCE, `${name}.ts`), 'utf8') }))

  for (const { name, source } of gates) {
    const own = source.slice(source.indexOf('\n\n')).replace(BUNDLED_IMPORT, '')
    writeFileSync(join(scratch, `${name}.mts`), own.replace(/^$/gm, BLANK_LINE))
  }
  runTool('tsc', [...STRIP_TYPES, ...gates.map(({ name }) => join(scratch, `${name}.mts`))])

  const libraries = new Map<string, string>()
  for (const { name, source } of gates) {
    const support = await bundleSupport(SOURCE, importedNames(source))
    const own = readFileSync(join(scratch, `${name}.mjs`), 'utf8').replaceAll(BLANK_LINE, '')
    const parts = [
      `#!/usr/bin/env node\n${source.slice(0, source.indexOf('\n\n'))}`,
      `//\n// From \`gatewatch add ${name}\`, and yours to edit. It needs only Node. Its cases are in ../gates/${name}.yaml.\n`,
      // Below the options, which are what the owner opens the file for.
      own
        .replace(/^export \{\};$/m, '')
        .replace(OPTIONS, `$&\nconst { ${support.names.join(', ')} } = await support()\n`),
      support.code,
    ]
    writeFileSync(join(scratch, `${name}.mjs`), parts.join('\n'))
    libraries.set(name, await bundleLibraries(support.libraries))
  }

  const { formatter, javascript } = JSON.parse(readFileSync('biome.json', 'utf8'))
  writeFileSync(join(scratch, 'biome.json'), JSON.stringify({ formatter, javascript }))
  runTool('biome', ['format', '--write', ...gates.map(({ name }) => `${name}.mjs`)], scratch)
  for (const { name } of gates) {
    writeFileSync(join(OUT, `${name}.mjs`), readFileSync(join(scratch, `${name}.mjs`), 'utf8') + libraries.get(name))
    copyFileSync(join(SOURCE, `${name}.yaml`), join(OUT, `${name}.yaml`))
  }
}

/** The values that a gate imports, each with the line that re-exports it. */
function importedNames(source: string): Map<string, string> {
  return new Map(
    [...source.matchAll(BUNDLED_IMPORT)].flatMap(([, clause = '', from]) =>
      (clause.match(/\w[\w ]*\w/g) ?? [])
        .filter((name) => !name.startsWith('type '))
        .map((name) => [name, `export { ${clause.startsWith('{') ? name : `default as ${name}`} } from '${from}'`]),
    ),
  )
}
