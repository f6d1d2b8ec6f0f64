import { type IngestReply, MAX_BATCH_RUNS } from '@/core/wire/run'
import { dayOf, startOfDay } from '@/domain/days'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import { play } from './play'
import { seededRandom } from './random'
import { STORIES } from './stories/stories'
import type { PlayedSession, Script, Studio } from './studio'

const HOUR_MS = 3_600_000

/** Today's sessions are squeezed into the hours that have passed, so that nothing lies in the future. */
function playOnItsDay(script: Script, name: string, now: number, zone: string): PlayedSession {
  const random = seededRandom(name)
  const midnight = startOfDay(dayOf(now, zone) - script.daysAgo, zone)
  const startAt =
    midnight +
    (script.hour === undefined ? random.between(8 * HOUR_MS, 19 * HOUR_MS) : Math.round(script.hour * HOUR_MS))
  const gates = Object.values(STORIES).flatMap((story) => story.gates ?? [])
  const session = play(script, gates, startAt, random)
  const squeeze = Math.min(1, (now - midnight) / (24 * HOUR_MS))
  for (const moment of squeeze < 1 ? session.moments : []) {
    moment.at = midnight + Math.floor((moment.at - midnight) * squeeze)
    for (const run of moment.runs) run.startedAt = moment.at
  }
  return session
}

/** Makes up the studio's history, the same every time, and sends it through the API. */
export async function sendStudio(server: Destination, now: number, zone: string): Promise<void> {
  const stories = Object.entries(STORIES)
  const studio: Studio = {
    now,
    gates: stories.flatMap(([, story]) => story.gates ?? []),
    sessions: stories
      .flatMap(([name, story]) =>
        (story.scripts?.(seededRandom(name)) ?? []).map((script, i) => playOnItsDay(script, `${name} ${i}`, now, zone)),
      )
      .sort((a, b) => (a.moments[0]?.at ?? 0) - (b.moments[0]?.at ?? 0)),
    api: (path, request) => callApi(server, path, request),
  }
  const runs = studio.sessions.flatMap((session) => session.moments.flatMap((moment) => moment.runs))
  for (let sent = 0; sent < runs.length; sent += MAX_BATCH_RUNS) {
    const { rejected } = await studio.api<IngestReply>('/api/v1/runs', {
      body: { runs: runs.slice(sent, sent + MAX_BATCH_RUNS) },
    })
    if (rejected[0]) throw new Error(`The server rejected a made-up run: ${rejected[0].reason}`)
  }
  for (const [name, story] of stories) await story.afterwards?.(studio, seededRandom(`${name} afterwards`))
}
