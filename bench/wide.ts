import { randomUUID } from 'node:crypto'
import { maxBy } from 'es-toolkit'
import { whileAgentsWork } from './agents-at-work'
import { type Figure, medianMs, timeMs } from './measure'
import { gateId, log } from './reads'
import type { Subject } from './subject'
import { wideFleet } from './wide-fleet'

interface ScreenTime {
  path: string
  /** With nothing of it in the server's memory but what earlier screens left there. */
  firstMs: number
  ms: number
  bytes: number
}

export interface WideTimes {
  screens: ScreenTime[]
  slowestPostMs: number
}

const SCREENS =
  `/ /gates/ID /gates/ID?view=breakdown /gates/ID?view=changes /blocks /sessions /review /flags /repos /personas
  /personas?persona=persona-7 /coverage /coverage?by=persona /coverage/settings /reports /compare`.split(/\s+/)

/** Runs that the fleet has not seen, of gates and repos that it has. */
export function moreWideRuns(scale: number) {
  return wideFleet(scale, Date.now()).runs(1_000_000, randomUUID())
}

/** Asks for each screen's HTML while agents work. */
export async function timeScreens(subject: Subject, scale: number): Promise<WideTimes> {
  const gate = await gateId(subject, 'gate-7')
  const screens: ScreenTime[] = []
  const slowestPostMs = await whileAgentsWork(subject, moreWideRuns(scale), async () => {
    for (const path of SCREENS) {
      let bytes = 0
      const load = async (): Promise<void> => {
        bytes = Buffer.byteLength(await subject.call(path.replace('ID', String(gate))))
      }
      const [firstMs, ms] = [await timeMs(load), await medianMs(load, 3)]
      log(ms, `${path}: ${firstMs.toFixed(0)} ms at first, ${(bytes / 1000).toFixed(0)} KB`)
      screens.push({ path, firstMs, ms, bytes })
    }
  })
  return { screens, slowestPostMs }
}

export function wideFigures({ screens, slowestPostMs }: WideTimes, tenth: WideTimes): Figure[] {
  const worst = (what: string, unit: string, atMost: number, of: (screen: ScreenTime) => number): Figure => {
    const screen = maxBy(screens, of) as ScreenTime
    return { work: `${what} (\`${screen.path}\`)`, value: of(screen), unit, target: { atMost } }
  }
  const growth = ({ path, ms }: ScreenTime): number => ms / (tenth.screens.find((each) => each.path === path)?.ms ?? 0)
  return [
    worst(`The largest of ${screens.length} screens of a wide fleet`, 'KB', 1000, ({ bytes }) => bytes / 1000),
    worst('The slowest', 'ms', 500, ({ ms }) => ms),
    worst('The slowest when first opened', 'ms', 500, ({ firstMs }) => firstMs),
    worst('The most that one slows with ten times the fleet', 'times', 10, growth),
    { work: 'The slowest post of runs meanwhile', value: slowestPostMs, unit: 'ms', target: { atMost: 250 } },
  ]
}
