// The demo's studio under Next's development server, which reloads what is edited.
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import next from 'next'
import { claimPort } from '@/cli/serve/claim-port'
import { sendStudio } from '@/demo/send-studio'
import { localZone } from '@/domain/days'
import { openDatabase } from '@/server/actions/open-database'
import { createPool } from '@/server/edges/workers/pool'
import { sharePool } from '@/server/edges/workers/run-task'
import type { ServerConfig } from '@/server/store/config'
import { shareDatabase } from '@/server/store/database/database'

const home = mkdtempSync(join(tmpdir(), 'gatewatch-dev-'))
process.once('exit', () => rmSync(home, { recursive: true, force: true }))
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit())

const host = '127.0.0.1'
const port = await claimPort(host, Number(process.env.PORT ?? 3000))
const [databaseUrl, zone] = [join(home, 'demo.db'), localZone()]
const config: ServerConfig = { host, port, databaseUrl, token: null }
for (const name of Object.keys(process.env)) if (/^(CLAUDE|ANTHROPIC|GATEWATCH)/.test(name)) delete process.env[name]
Object.assign(process.env, { HOME: home, GATEWATCH_SERVER: JSON.stringify(config), NEXT_TELEMETRY_DISABLED: '1' })

shareDatabase(await openDatabase(databaseUrl, zone))
sharePool(createPool(pathToFileURL('dist/server/tasks.js'), { databaseUrl, zone }))
const app = next({ dev: true, hostname: host, port })
await app.prepare()
createServer(app.getRequestHandler()).listen(port, host)

const url = `http://${host}:${port}`
await sendStudio({ url, token: '' }, Date.now(), zone)
console.log(`The made-up studio is ready, and reloads as you edit.\n\n  ${url}/\n`)
