import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import type { Loss } from '@/core/wire/losses'
import { ApiError } from '../api/api'
import { type Destination, HOW_TO_CONNECT, savedDestination } from '../api/destination'
import { spoolPath } from '../files/home'
import { checkPrivacy } from '../privacy/privacy'
import { readBacklog } from '../spool/backlog'
import { readLosses } from '../spool/losses'
import { MAX_RAW_BACKLOG, shipperPath, tapPath } from '../tap/install-tap'
import { findTapFault } from '../tap/tap-fault'
import { checkDestination } from './deliver'
import { readHealth } from './health'
import { liveShipper } from './lease'

export interface DeliveryStatus {
  /** What stops the data, each with its remedy. Empty when it flows. */
  problems: string[]
  /** Doubts about privacy.json that stop nothing. */
  privacyNotices: string[]
  /** Without the tap nothing is broken, but only transcripts tell of runs. */
  hasTap: boolean
  serverUrl: string | null
  shipperPid: number | null
  lastShippedAt: number | null
  backlog: ReturnType<typeof readBacklog>
  losses: Loss[]
}

const PROBE_TIMEOUT_MS = 5000

function tapProblem(): string | null {
  if (!existsSync(shipperPath())) return `${shipperPath()} is missing. Run \`gatewatch install\` to restore it.`
  const probe = spoolPath('raw', `probe-${process.pid}`)
  try {
    writeFileSync(probe, '\n')
    return null
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const cause = code === 'ENOSPC' || code === 'EDQUOT' ? 'The disk is full' : `The spool cannot be written (${code})`
    const remedy = code === 'ENOENT' ? 'Run `gatewatch install` to restore it.' : `See ${spoolPath()}.`
    return `${cause}, so gates run unrecorded. ${remedy}`
  } finally {
    if (existsSync(probe)) rmSync(probe)
  }
}

async function serverProblem(server: Destination): Promise<string | null> {
  const patience = AbortSignal.timeout(PROBE_TIMEOUT_MS)
  try {
    await checkDestination(server, patience)
    return null
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    if (patience.aborted) return `The server at ${server.url} does not answer. If it is frozen, restart it.`
    if (error.code === 'ECONNREFUSED')
      return `${error.message} Runs wait in the spool until \`gatewatch start\` runs there.`
    if (error.status === null) return `${error.message} Runs wait in the spool.`
    if (error.status !== 401) return `The server does not take runs: ${error.message}`
    return `${server.url} refuses this machine's token. Run \`gatewatch connect ${server.url}\` with a new one.`
  }
}

/** For when nothing else is wrong. A run may take long, so a few raw captures prove nothing by themselves. */
function shipperProblem({ backlog, shipperPid }: Omit<DeliveryStatus, 'problems'>): string | null {
  if (backlog.raw + backlog.masked === 0) return null
  const { problem } = readHealth()
  if (shipperPid !== null) return problem && `The shipper's last attempt failed: ${problem}`
  if (backlog.raw >= MAX_RAW_BACKLOG) {
    return 'No shipper runs and the spool is full, so gates run unrecorded. Run `gatewatch install` to repair the tap.'
  }
  const cause = problem ? ` The last one stopped on: ${problem}` : ''
  return `Runs wait, and no shipper is running. The next hook starts one; if not, run \`gatewatch install\`.${cause}`
}

/** Looks at each step from a hook to the server. */
export async function readDeliveryStatus(): Promise<DeliveryStatus> {
  const [damage, server] = attempt<Destination | null, Error>(savedDestination)
  const unreachable = server
    ? await serverProblem(server)
    : (damage?.message ?? `No server is known. ${HOW_TO_CONNECT}`)
  const hasTap = existsSync(tapPath())
  const privacy = checkPrivacy()
  const fault = findTapFault()
  const problems = [
    fault && `${fault.message} ${fault.fix}`,
    hasTap ? tapProblem() : null,
    privacy.problem,
    unreachable,
  ].filter((problem) => problem !== null)
  const facts = {
    privacyNotices: privacy.notices,
    hasTap,
    serverUrl: server?.url ?? null,
    shipperPid: liveShipper(),
    lastShippedAt: readHealth().lastShippedAt,
    backlog: readBacklog(),
    losses: readLosses(),
  }
  const stalled = problems.length === 0 && shipperProblem(facts)
  return { problems: stalled ? [stalled] : problems, ...facts }
}
