// Holds the floors of docs/architecture.md: imports go one way, and no two folders need each other.
import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { parseSync } from 'oxc-parser'
import { globSync } from 'tinyglobby'

const DATABASE = ['@prisma', 'libsql', 'pg', 'kysely', 'server/generated']
const RULES = ['domain', 'core']
const ON_STORE = ['server/store', ...RULES, ...DATABASE]
const SERVER = ['server/edges', 'server/actions', 'server/read', 'server/ingest', 'server/store']

const MAY_IMPORT: Record<string, string[]> = {
  app: ['components', ...SERVER, ...RULES],
  'proxy.ts': [...SERVER, ...RULES],
  'instrumentation-client.ts': ['server/edges'],
  components: RULES,
  'server/main.ts': [...SERVER, ...RULES],
  'server/edges': [...SERVER, ...ON_STORE],
  'server/actions': ['server/read', 'server/ingest', ...ON_STORE],
  'server/read': ON_STORE,
  'server/ingest': ON_STORE,
  'server/store': ON_STORE,
  domain: ['core'],
  cli: [...SERVER, 'demo', 'gate-kit', 'hooks-client', ...RULES],
  demo: ['gate-kit', 'hooks-client', ...RULES],
  'gate-kit': ['hooks-client', 'core'],
  'hooks-client': ['core'],
  core: [],
}

/** A file, and the package or the path from the root that it imports. */
type Import = [file: string, target: string]

function importsOf(file: string): Import[] {
  const text = readFileSync(file, 'utf8')
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module
  return [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].map((each) => each.moduleRequest?.value),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1)),
  ]
    .filter((name) => name !== undefined)
    .map((name) => [file, name.startsWith('.') ? posix.join(posix.dirname(file), name) : name.replace(/^@\//, '')])
}

function floorOf(path: string): string | undefined {
  return [...Object.keys(MAY_IMPORT), ...DATABASE].find((floor) => `${path}/`.startsWith(`${floor}/`))
}

function wrongWay([file, target]: Import): string[] {
  const [from, to] = [floorOf(file), floorOf(target)]
  if (!from) return [`${file} is on no floor.`]
  return !to || to === from || MAY_IMPORT[from]?.includes(to) ? [] : [`${file}: ${from} may not import ${to}.`]
}

/** Each import is an arrow between the two entries of the deepest folder that holds both its ends. */
function cycles(imports: Import[]): string[] {
  const arrows = new Map<string, Set<string>>()
  const entry = (parts: string[], depth: number): string =>
    parts.slice(0, depth + 1).join('/') + (depth < parts.length - 1 ? '/' : '')
  const crossings = imports.map(([file, target]) => {
    const [source, end] = [file.replace(/\.tsx?$/, '').split('/'), target.split('/')]
    const depth = source.findIndex((part, i) => part !== end[i])
    const [from, to] = [entry(source, depth), entry(end, depth)]
    arrows.set(from, (arrows.get(from) ?? new Set()).add(to))
    return { file, from, to }
  })
  const reach = (start: string): Set<string> => {
    const reached = new Set(arrows.get(start))
    for (const each of reached) for (const next of arrows.get(each) ?? []) reached.add(next)
    return reached
  }
  const isInCycleOfFolders = (from: string, to: string): boolean =>
    reach(to).has(from) && [...reach(to)].filter((each) => each.endsWith('/') && reach(each).has(from)).length > 1
  return crossings
    .filter(({ from, to }) => isInCycleOfFolders(from, to))
    .map(({ file, to }) => `${file}: its import from ${to} is part of a cycle between folders.`)
}

const sources = [
  '{app,cli,components,core,demo,domain,gate-kit,hooks-client,server}/**/*.{ts,tsx}',
  '{proxy,instrumentation-client}.ts',
]
const imports = globSync([...sources, '!server/generated']).flatMap(importsOf)
const faults = new Set([...imports.flatMap(wrongWay), ...cycles(imports)])
for (const fault of faults) console.error(fault)
process.exitCode = faults.size > 0 ? 1 : 0
