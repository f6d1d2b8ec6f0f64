import { UserError } from '@/core/user-error'
import { localZone } from '@/domain/days'
import { openDatabase } from '@/server/actions/open-database'
import { allJobs, runJobs, settleIfEmpty } from '@/server/edges/jobs'
import { createPool, createReader } from '@/server/edges/workers/pool'
import { sharePool } from '@/server/edges/workers/run-task'
import { serverConfig } from '@/server/store/config'
import { type Claim, claimDatabase } from '@/server/store/database/claim'
import { type Database, shareDatabase } from '@/server/store/database/database'
import { explainFailure, locateDatabase } from '@/server/store/database/location'
import { readSetting } from '@/server/store/database/settings'

const WATCH_CLAIM_MS = 2000

/** `gatewatch start` prints the message as its one line. */
function fail(message: string): Promise<never> {
  return new Promise(() => process.send?.({ failed: message }, () => process.exit(1)))
}

/** While PostgreSQL restarts, claims lapse, and another server may recount the days in a zone of its own. */
async function checkClaim(db: Database, claim: Claim): Promise<void> {
  await claim.leads()
  const zone = await readSetting(db, 'zone')
  if (zone !== db.zone) throw new UserError(`The database is now counted in ${zone}. Start again with TZ=${zone}.`)
}

async function openAndWork(databaseUrl: string): Promise<void> {
  const jobs = allJobs()
  const location = locateDatabase(databaseUrl)
  const zone = localZone()
  const claim = await claimDatabase(location, { serveIn: zone }).catch(explainFailure(location))
  const reader = createReader(new URL('reader.js', import.meta.url))
  const db = await openDatabase(databaseUrl, zone, reader).catch(explainFailure(location))
  shareDatabase(db)
  sharePool(createPool(new URL('tasks.js', import.meta.url), { databaseUrl, zone }))
  await settleIfEmpty(db, jobs)
  void runJobs(db, claim, jobs)
  if (location.dialect === 'sqlite') return
  // Any other failure is an outage, which requests report.
  const watch = (): unknown => checkClaim(db, claim).catch((error) => error instanceof UserError && fail(error.message))
  setInterval(watch, WATCH_CLAIM_MS)
}

// The server process. `gatewatch start` forks it, and it ends when that does, however that ends.
process.on('disconnect', () => process.exit())
process.umask(0o077)

const { host, port, databaseUrl } = serverConfig()
await openAndWork(databaseUrl).catch((error: Error) => fail(error.message))

// Next's server reads these, and would otherwise bind every interface.
process.env.HOSTNAME = host
process.env.PORT = String(port)
// At Node's five seconds, a sender that was busy between two requests reuses a connection that has just been closed.
process.env.KEEP_ALIVE_TIMEOUT ??= '65000'
await import(new URL('../web/server.js', import.meta.url).href)
