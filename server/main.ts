import { serverConfig } from './config'
import { shareDatabase } from './database/database'
import { openDatabase } from './database/open'
import { startJobs } from './jobs/jobs'
import { createPool } from './workers/pool'
import { sharePool } from './workers/run-task'

// The server process. `gatewatch start` forks it, and it ends when that does, however that ends.
process.on('disconnect', () => process.exit())
process.umask(0o077)

const { host, port, databaseUrl } = serverConfig()
try {
  const db = await openDatabase(databaseUrl, Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC')
  shareDatabase(db)
  sharePool(createPool(new URL('worker.js', import.meta.url), { databaseUrl, zone: db.zone }))
  startJobs(db)
} catch (error) {
  process.send?.({ failed: `The database could not be opened: ${(error as Error).message}` }, () => process.exit(1))
  await new Promise(() => {})
}

// Next's server reads these, and would otherwise bind every interface.
process.env.HOSTNAME = host
process.env.PORT = String(port)
await import(new URL('../web/server.js', import.meta.url).href)
