import { shellQuote } from '@/core/shell/programs'
import { wait } from '@/core/wait'
import { commandDestination } from '@/hooks-client/api/destination'
import { excludedButStored } from '@/hooks-client/privacy/excluded-past'
import { readPrivacy } from '@/hooks-client/privacy/privacy'
import { say } from '../terminal'

const LOOK_EVERY_MS = 2000

/** A line for each excluded repo whose past is stored. None where that cannot be found out, for which `status` has the reason. */
export async function offersToForget(signal?: AbortSignal): Promise<string[]> {
  try {
    const server = commandDestination()
    return (server ? await excludedButStored(server, signal) : []).map(
      ({ name }) =>
        `${name} is excluded, but its past is stored. To delete that: gatewatch forget --repo ${shellQuote(name)}`,
    )
  } catch {
    return []
  }
}

function exclusions(): string {
  try {
    return JSON.stringify(readPrivacy().exclude)
  } catch {
    return ''
  }
}

/** Makes the offers at the start, and whenever the list of excluded folders changes. */
export async function watchExclusions(signal: AbortSignal): Promise<void> {
  for (let seen = ''; !signal.aborted; await wait(LOOK_EVERY_MS, signal)) {
    const listed = exclusions()
    if (listed === seen) continue
    seen = listed
    say(...(await offersToForget(signal)))
  }
}
