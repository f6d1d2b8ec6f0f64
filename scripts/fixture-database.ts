// Makes this release's entry in test/fixtures/databases: a database, and the facts that every later release must read from it.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { launchServer } from '@/cli/serve/launch-server'
import { callApi } from '@/hooks-client/api/api'
import { distPath } from '@/hooks-client/files/paths'
import { version } from '../package.json'
import { readFacts } from './fixture/facts'
import { type Api, sendSampleHistory } from './fixture/sample-history'

const FIXTURES = 'test/fixtures/databases'

if (existsSync(join(FIXTURES, `${version}.db.gz`))) {
  console.error(
    `${version} has its database already. Raise the version in package.json, or delete it if it is unreleased.`,
  )
  process.exit(1)
}

const home = mkdtempSync(join(tmpdir(), 'gatewatch-fixture-'))
process.once('exit', () => rmSync(home, { recursive: true, force: true }))
process.env.TZ = 'UTC'
const databaseUrl = join(home, 'gatewatch.db')
const token = 'fixture'
const server = await launchServer({ host: '127.0.0.1', port: 0, databaseUrl, token })
const api: Api = (path, body) => callApi({ url: server.url, token }, path, { body })

function gatewatch(...args: string[]): void {
  const env = {
    NODE_ENV: 'production' as const,
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GATEWATCH_MANAGED_SETTINGS_DIR: home,
    GATEWATCH_DATABASE_URL: databaseUrl,
    GATEWATCH_URL: server.url,
    GATEWATCH_TOKEN: token,
  }
  execFileSync(process.execPath, [distPath('cli', 'gatewatch.js'), ...args], { cwd: home, env })
}

try {
  await sendSampleHistory(api, Date.now())
  cpSync('test/fixtures/transcripts', join(home, 'transcripts'), { recursive: true })
  gatewatch('import', 'transcripts')
  gatewatch('backup', 'fixture.db')
  mkdirSync(FIXTURES, { recursive: true })
  writeFileSync(join(FIXTURES, `${version}.db.gz`), gzipSync(readFileSync(join(home, 'fixture.db'))))
  writeFileSync(join(FIXTURES, `${version}.json`), `${JSON.stringify(await readFacts(api))}\n`)
  console.log(`Wrote ${FIXTURES}/${version}.db.gz and ${version}.json.`)
} finally {
  server.stop()
}
