import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { createPostgresDatabase, POSTGRES } from '../test/support/postgres'
import { measureCommands, measureFeatures } from './features'
import { fleetInventories, fleetRuns } from './fleet'
import { loadRuns, loadSurroundings } from './history'
import { measureIdle } from './idle'
import { measureIngest } from './ingest'
import { describe, type Figure, nodeStartMs, timeMs } from './measure'
import { measureOpenTab } from './open-tab'
import { measurePackedIngest } from './packed-ingest'
import { measureReadCommands } from './read-commands'
import { ingestLoad, measureReads, measureReadsDuring } from './reads'
import { measureScreens } from './screens'
import { measureDisk, measureIndexing, measureRetention } from './storage'
import { type Subject, startSubject } from './subject'
import { measureTap } from './tap'
import { measureTranscripts } from './transcripts'
import { moreWideRuns, timeScreens, type WideTimes, wideFigures } from './wide'
import { wideFleet } from './wide-fleet'

const { values: options, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '1000000' },
    /** A folder in which the loaded SQLite database is kept from one benchmark to the next. */
    keep: { type: 'string' },
    /** The address of a running disler/claude-code-hooks-multi-agent-observability, to compare with. */
    peer: { type: 'string' },
    verbose: { type: 'boolean' },
  },
})

const FEW_RUNS = 5000

const scratch = mkdtempSync(join(tmpdir(), 'gatewatch-bench-'))
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))

const wants = (...parts: string[]): boolean => asked.length === 0 || parts.some((part) => asked.includes(part))
const newHome = (): string => mkdtempSync(join(scratch, 'home-'))
const newDatabase = async (home: string): Promise<string> =>
  POSTGRES ? createPostgresDatabase() : join(home, 'gatewatch.db')

function print(figures: Figure[]): void {
  for (const figure of figures) console.log(describe(figure))
}

async function withServer(
  home: string,
  use: (subject: Subject, databaseUrl: string) => Promise<Figure[]>,
): Promise<void> {
  const databaseUrl = await newDatabase(home)
  const subject = await startSubject(home, databaseUrl)
  print(await use(subject, databaseUrl).finally(subject.stop))
}

async function measureFleet(): Promise<void> {
  const home = options.keep ?? newHome()
  mkdirSync(home, { recursive: true })
  const isLoaded = existsSync(join(home, 'gatewatch.db'))
  let databaseUrl = ''
  await withServer(home, async (subject, url) => {
    databaseUrl = url
    if (isLoaded) return []
    const [runs, now] = [Number(options.runs), Date.now()]
    await loadRuns(subject, fleetRuns(runs, now, 'fleet'))
    print(await measureIndexing(url))
    print(await measureDisk(url, `Disk for each of ${runs.toLocaleString('en-US')} runs`, 1000))
    await loadSurroundings(subject, fleetInventories(now), fleetRuns(runs, now, 'fleet'))
    return measureDisk(url, 'The same, with their transcripts')
  })

  let subject!: Subject
  const startMs = await timeMs(async () => {
    subject = await startSubject(home, databaseUrl)
    await subject.call('/')
  })
  print([
    { work: 'Start to the first page', value: startMs, unit: 'ms', target: { atMost: 2000 } },
    { work: 'Server memory then', value: subject.memoryMb(), unit: 'MB', target: { atMost: 200 } },
  ])
  try {
    if (wants('reads')) print(await measureReads(subject, await nodeStartMs()))
    if (wants('reads')) print(await measureReadCommands(subject, Number(options.runs)))
    if (wants('screens')) print(await measureScreens(subject))
    if (wants('tab')) {
      const runs = fleetRuns(1_000_000, Date.now(), randomUUID(), { shareInputs: true })
      print(await measureOpenTab(subject, runs, 'that fleet'))
    }
    if (!wants('features')) return
    print(await measureFeatures(subject, databaseUrl))
    print([await measureReadsDuring(subject, 'full-rate ingest', ingestLoad(subject))])
  } finally {
    await subject.stop()
  }
  print(await measureRetention(databaseUrl))
}

/** Times a fleet of 500 gates, 300 repos and 200 personas, and one a tenth as wide. */
async function measureWide(): Promise<void> {
  let tenth: WideTimes | undefined
  for (const scale of [1, 10]) {
    const home = options.keep ? join(options.keep, `wide-${scale}`) : newHome()
    mkdirSync(home, { recursive: true })
    const isLoaded = !POSTGRES && existsSync(join(home, 'gatewatch.db'))
    await withServer(home, async (subject) => {
      if (!isLoaded) {
        const { runs, inventories } = wideFleet(scale, Date.now())
        await loadRuns(subject, runs())
        await loadSurroundings(subject, inventories, runs())
      }
      const times = await timeScreens(subject, scale)
      tenth ??= times
      if (times === tenth) return []
      return [...wideFigures(times, tenth), ...(await measureOpenTab(subject, moreWideRuns(scale), 'the wide fleet'))]
    })
  }
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, ${POSTGRES ? 'PostgreSQL' : 'SQLite'}\n`,
)
console.log('| Work | Measured | Against its yardstick | Target |\n|---|---|---|---|')
print([{ work: '`node -e 0`', value: await nodeStartMs(), unit: 'ms' }])
if (wants('tap')) await withServer(newHome(), measureTap)
if (wants('commands')) print(await measureCommands(newHome()))
if (wants('commands')) {
  await withServer(newHome(), async (subject) => {
    const now = Date.now()
    await loadRuns(subject, fleetRuns(FEW_RUNS, now, 'fleet'))
    await loadSurroundings(subject, fleetInventories(now), fleetRuns(FEW_RUNS, now, 'fleet'))
    return measureReadCommands(subject, FEW_RUNS)
  })
}
if (wants('transcripts')) await withServer(newHome(), (subject) => measureTranscripts(subject))
if (wants('idle')) {
  const home = newHome()
  print(await measureIdle(home, await newDatabase(home)))
}
if (wants('packed')) await withServer(newHome(), (subject) => measurePackedIngest(subject, options.peer))
if (wants('ingest')) {
  await withServer(newHome(), measureIngest)
  await withServer(newHome(), async (subject, url) => {
    await loadRuns(subject, fleetRuns(100_000, Date.now(), 'fleet', { shareInputs: true }))
    return measureDisk(url, 'Disk for each of 100,000 runs, where the gates on one event share its input', 1000)
  })
}
if (wants('reads', 'screens', 'tab', 'features')) await measureFleet()
if (wants('wide')) await measureWide()
