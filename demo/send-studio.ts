import { chunk } from 'es-toolkit'
import { type IngestReply, MAX_BATCH_RUNS } from '@/core/wire/run'
import { dayOf, startOfDay } from '@/domain/days'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import { play, retime } from './play'
import { seededRandom } from './random'
import { STORIES } from './stories/stories'
import { HOUR_MS, type PlayedSession, runsIn, type Script, type Studio } from './studio'

const GATES = Object.values(STORIES).flatMap((story) => story.gates ?? [])

/** Today's sessions are squeezed into the hours that have passed, so that nothing lies in the future. */
function playOnItsDay(script: Script, name: string, now: number, zone: string): PlayedSession {
  const random = seededRandom(name)
  const midnight = startOfDay(dayOf(now, zone) - script.daysAgo, zone)
  const startAt =
    midnight +
    (script.hour === undefined ? random.between(8 * HOUR_MS, 19 * HOUR_MS) : Math.round(script.hour * HOUR_MS))
  const session = play(script, GATES, startAt, random)
  const squeeze = Math.min(1, (now - midnight) / (24 * HOUR_MS))
  if (squeeze < 1) retime(session, (at) => midnight + Math.floor((at - midnight) * squeeze))
  return session
}

/** Makes up the studio's history, the same every time, and sends it through the API. */
export async function sendStudio(server: Destination, now: number, zone: string): Promise<void> {
  const stories = Object.entries(STORIES)
  const studio: Studio = {
    now,
    gates: GATES,
    sessions: stories
      .flatMap(([name, story]) =>
        (story.scripts?.(seededRandom(name)) ?? []).map((script, i) => playOnItsDay(script, `${name} ${i}`, now, zone)),
      )
      .sort((a, b) => (a.moments[0]?.at ?? 0) - (b.moments[0]?.at ?? 0)),
    api: (path, body) => callApi(server, `/api/v1/${path}`, { body }),
  }
  for (const runs of chunk(runsIn(studio.sessions), MAX_BATCH_RUNS)) {
    const { rejected } = await studio.api<IngestReply>('runs', { runs })
    if (rejected[0]) throw new Error(`The server rejected a made-up run: ${rejected[0].reason}`)
  }
  for (const [name, story] of stories) await story.afterwards?.(studio, seededRandom(`${name} afterwards`))
}
