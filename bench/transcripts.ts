import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { sumBy } from 'es-toolkit'
import { dayOf, isoDate } from '@/domain/days'
import { distPath } from '@/hooks-client/files/paths'
import type { Figure } from './measure'
import type { Subject } from './subject'
import { writeCorpus } from './transcript-corpus'

const BARE_LOOP = `
  import { createReadStream, readdirSync } from 'node:fs'
  import { createInterface } from 'node:readline'
  for (const name of readdirSync(process.argv[1])) {
    const input = createReadStream(process.argv[1] + '/' + name)
    for await (const line of createInterface({ input, crlfDelay: Infinity })) JSON.parse(line)
  }`
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

const LOOK_EVERY_MS = 250
const STANDSTILL_MS = 2000

/** The cost of an import follows the number of steps, and that of the bare loop the number of bytes. */
const CORPORA = [
  { name: 'tool results of 4 KB', resultBytes: 4000, share: 1 },
  { name: 'tool results of 200 bytes', resultBytes: 200, share: 0.25 },
]

async function runNode(args: string[], home: string): Promise<{ seconds: number; peakMb: number }> {
  const folders = {
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GATEWATCH_MANAGED_SETTINGS_DIR: join(home, 'managed'),
  }
  const start = performance.now()
  const { stderr } = await promisify(execFile)(process.execPath, ['--import', PRINT_PEAK, ...args], {
    env: { ...folders, NODE_ENV: 'production' },
  })
  return { seconds: (performance.now() - start) / 1000, peakMb: Number(stderr) / 1024 }
}

/** Looks at the last seven days until they stand still, and afterwards checks that they were then whole. */
async function measureLastWeek({ call }: Subject, imported: Promise<{ seconds: number }>): Promise<Figure> {
  const start = performance.now()
  const from = isoDate(dayOf(Date.now(), 'UTC') - 6)
  const runs = async (): Promise<number> =>
    sumBy<{ runs: number }>(JSON.parse(await call(`/api/v1/gates?from=${from}`)).gates, (gate) => gate.runs)
  let seen = { runs: 0, at: start }
  while (performance.now() - seen.at < (seen.runs > 0 ? STANDSTILL_MS : 10 * STANDSTILL_MS)) {
    await sleep(LOOK_EVERY_MS)
    const now = await runs()
    if (now !== seen.runs) seen = { runs: now, at: performance.now() }
  }
  const { seconds } = await imported
  const value = (await runs()) === seen.runs ? (seen.at - start) / 1000 : seconds
  return { work: 'Until the last week of a month of transcripts is all there', value, unit: 's', target: { atMost: 5 } }
}

/** Times `gatewatch import`, up to the server's last commit, against reading and parsing the same files. */
export async function measureTranscripts(subject: Subject, megabytes = 1000): Promise<Figure[]> {
  const { home } = subject
  const figures: Figure[] = []
  for (const { name, resultBytes, share } of CORPORA) {
    const dir = mkdtempSync(join(home, 'transcripts-'))
    const sessions = join(dir, 'sessions')
    writeCorpus(
      { repo: join(dir, 'repo'), sessions },
      { seed: `transcripts ${resultBytes}`, resultBytes, megabytes: megabytes * share },
    )
    const bare = await runNode(['--input-type=module', '-e', BARE_LOOP, sessions], home)
    const imported = runNode([distPath('cli', 'gatewatch.js'), 'import', sessions], home)
    if (figures.length === 0) figures.push(await measureLastWeek(subject, imported))
    const { seconds, peakMb } = await imported
    rmSync(dir, { recursive: true })
    figures.push(
      {
        work: `Import ${megabytes * share} MB of transcripts, ${name}`,
        value: seconds,
        unit: 's',
        ratio: { value: seconds / bare.seconds, of: 'a readline and JSON.parse loop' },
        target: { atMost: 2 },
      },
      { work: 'Memory of that import', value: peakMb, unit: 'MB', target: { atMost: 300 } },
    )
  }
  return figures
}
