import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { globSync } from 'tinyglobby'
import { NOTICES_FILE, writeNotices } from './notices'
import { unlessFresh } from './unless-fresh'

const SOURCES = ['app', 'components', 'domain', 'server', '!server/generated', 'core', '*.ts']
/** Where Next cannot tell which file some code reads, it puts the whole project beside these. */
const SHIPPED = ['.next', 'node_modules', 'server.js']

interface SourceMap {
  sources?: string[]
  sections?: { map: SourceMap }[]
}

function sourcesOf({ sources = [], sections = [] }: SourceMap): string[] {
  return [...sources.map(decodeURIComponent), ...sections.flatMap(({ map }) => sourcesOf(map))]
}

/** The files that Next compiled, copied, or took styles and fonts from. What runs in the browser is compiled for the server too. */
function shippedSources(): string[] {
  const compiled = globSync('.next/server/**/*.map').flatMap((file) =>
    sourcesOf(JSON.parse(readFileSync(file, 'utf8'))),
  )
  const copied = globSync('node_modules/**/package.json', { cwd: 'dist/web' })
  const styles = [...readFileSync('app/globals.css', 'utf8').matchAll(/^@import "([^"]+)"/gm)]
  return [...compiled, ...copied, ...styles.map(([, name]) => `node_modules/${name}`)]
}

export function buildWeb(): Promise<void> {
  return unlessFresh('dist/web', SOURCES, async () => {
    const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' as const }
    execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], { env, stdio: 'inherit' })
    // `npm pack` drops symbolic links without a word.
    for (const part of SHIPPED)
      cpSync(`.next/standalone/${part}`, `dist/web/${part}`, { recursive: true, dereference: true })
    cpSync('.next/static', 'dist/web/.next/static', { recursive: true })
    for (const unused of ['sharp', '@img']) rmSync(`dist/web/node_modules/${unused}`, { recursive: true, force: true })
    // Next records the folder that it was built in, and never looks there.
    for (const file of ['dist/web/server.js', 'dist/web/.next/required-server-files.json']) {
      writeFileSync(file, readFileSync(file, 'utf8').replaceAll(JSON.stringify(process.cwd()).slice(0, -1), '".'))
    }
    writeNotices(`dist/web/${NOTICES_FILE}`, shippedSources())
    writeFileSync('dist/web/package.json', '{"type":"module"}\n')
  })
}
