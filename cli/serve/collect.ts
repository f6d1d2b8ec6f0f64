import { UserError } from '@/core/user-error'
import { savedDestination } from '@/hooks-client/api/destination'
import { watchInventory } from '@/hooks-client/inventory/watch-inventory'
import { checkPrivacy } from '@/hooks-client/privacy/privacy'
import { shipContinuously } from '@/hooks-client/shipper/ship-until'
import { refreshTap } from '@/hooks-client/tap/install-tap'
import { followTranscripts } from '@/hooks-client/transcripts/follow-transcripts'
import { watchExclusions } from '../admin/offer-to-forget'
import { onInterrupt, printable } from '../terminal'

const COLLECTORS = [shipContinuously, watchInventory, followTranscripts, watchExclusions]

/** The client half, until the signal aborts. The dashboard stays useful when one source fails, so the others go on. */
export function startCollectors(signal: AbortSignal): void {
  const { problem, notices } = checkPrivacy()
  for (const line of problem ? [problem] : notices) console.error(`gatewatch: ${printable(line)}`)
  for (const collector of COLLECTORS) {
    collector(signal).catch((error: Error) => {
      if (!signal.aborted) console.error(`gatewatch: ${printable(error.message)}`)
    })
  }
}

export function collect(): void {
  const server = savedDestination()
  if (!server) throw new UserError('No Gatewatch server is known. Run `gatewatch connect URL` first.')
  refreshTap()
  const end = new AbortController()
  onInterrupt(() => end.abort())
  startCollectors(end.signal)
  console.log(`Sending runs, transcripts and settings to ${printable(server.url)}. Press Ctrl-C to stop.`)
}
