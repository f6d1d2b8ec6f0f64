import { setTimeout as sleep } from 'node:timers/promises'
import { median } from 'es-toolkit'
import type { SentRun } from '@/core/wire/run'
import { whileAgentsWork } from './agents-at-work'
import { withPage } from './browser'
import { type Figure, timeMs } from './measure'
import type { Subject } from './subject'

const WARM_MS = 3000
/** Three of these. The median leaves out the server's look at findings, which so counts against the tab. */
const WITHOUT_MS = 2000
/** Long enough for the findings to be renewed. */
const WITH_MS = 30_000

/** What an overview that is left open costs the server, and how late it is, while agents work. */
export async function measureOpenTab(subject: Subject, runs: Iterator<SentRun>, fleet: string): Promise<Figure[]> {
  const shareOfCore = async (ms: number): Promise<number> => {
    const before = subject.cpuMs()
    const took = await timeMs(() => whileAgentsWork(subject, runs, () => sleep(ms)))
    return (100 * (subject.cpuMs() - before)) / took
  }
  const without = median([await shareOfCore(WITHOUT_MS), await shareOfCore(WITHOUT_MS), await shareOfCore(WITHOUT_MS)])
  return withPage(subject, async (page) => {
    await shareOfCore(WARM_MS)
    const withTab = await shareOfCore(WITH_MS)
    // A run that just misses one redraw is shown by the next.
    const latestMs = await page.evaluate(() => {
      const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
      const redraws = requests.filter(({ name }) => name.includes('_rsc='))
      const waits = redraws.slice(1).map(({ responseEnd }, i) => responseEnd - (redraws[i]?.startTime ?? 0))
      return waits.length > 0 ? Math.max(...waits) : Number.NaN
    })
    return [
      { work: `An open overview of ${fleet}`, value: withTab - without, unit: '% of a core', target: { atMost: 10 } },
      { work: 'The longest that a new run waited to reach it', value: latestMs, unit: 'ms', target: { atMost: 2000 } },
    ]
  })
}
