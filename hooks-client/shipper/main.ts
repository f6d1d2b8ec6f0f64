import { shipUntil } from './ship-until'

// The shipper that the tap starts. It is bundled into one file and copied to ~/.gatewatch.
const IDLE_MS = 30_000

// Node hangs before it runs any script where a process limit leaves no room for its threads. This signal, sent some
// seconds after the start, ends such a Node. One that has come this far ignores it.
process.on('SIGUSR2', () => {})

const stopping = new AbortController()
process.once('SIGTERM', () => stopping.abort())
await shipUntil(stopping.signal, IDLE_MS)
// A request to a frozen server may still be open.
process.exit()
