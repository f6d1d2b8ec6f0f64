import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Figure } from './measure'
import { runCommand, startSubject } from './subject'
import { writeCorpus } from './transcript-corpus'

const REPOS = 20
const TRANSCRIPTS_A_REPO = 150
const SETTLE_MS = 30_000
/** Two rounds of the slowest job. */
const WATCH_MS = 60_000

/** `gatewatch start` on a day when no agent works: its history is imported, and one page has been looked at. */
export async function measureIdle(home: string, databaseUrl: string): Promise<Figure[]> {
  for (let repo = 0; repo < REPOS; repo++) {
    const places = { repo: join(home, `repo-${repo}`), sessions: join(home, '.claude', 'projects', `repo-${repo}`) }
    writeCorpus(places, { sessions: TRANSCRIPTS_A_REPO, prompts: 1, resultBytes: 200, seed: `idle ${repo}` })
  }
  const first = await startSubject(home, databaseUrl)
  await runCommand(home, ['import']).finally(first.stop)

  const subject = await startSubject(home, databaseUrl)
  try {
    await subject.call('/')
    await sleep(SETTLE_MS)
    const before = subject.cpuMs()
    await sleep(WATCH_MS)
    const percent = (100 * (subject.cpuMs() - before)) / WATCH_MS
    return [
      {
        work: 'Idle with 3,000 transcripts and 20 repos, both processes',
        value: percent,
        unit: '% of a core',
        target: { atMost: 0.5 },
      },
      { work: 'Memory of the server then', value: subject.memoryMb(), unit: 'MB', target: { atMost: 200 } },
      { work: 'Memory of the process that collects', value: subject.collectorMb(), unit: 'MB' },
    ]
  } finally {
    await subject.stop()
  }
}
