import type { SentThread } from '@/core/wire/transcript'
import type { SentOutcome } from '@/domain/compare/outcome'
import { DAY_MS } from '@/domain/days'
import { play, retime } from '../play'
import type { Random } from '../random'
import { refuse } from '../results'
import { type DemoGate, type PlayedSession, repoPath, runsIn, type Script, type Story, type Studio } from '../studio'
import { threadsOf } from '../transcript'
import { bash, edit } from '../work'
import { ARMS, type Arm } from './experiment-arms'

const REPO = 'ledger'
const DAYS_AGO = 3
const SESSION_GAP_MS = 120_000
const UNCHECKED = 'Refunds are in. I left the changelog as it was.'

const verifyDone: DemoGate = {
  file: 'verify-done.sh',
  event: 'Stop',
  repos: [REPO],
  since: DAYS_AGO + 1,
  typicalMs: 420,
  decide: ({ subject }) => subject === UNCHECKED && refuse('CHANGELOG.md has no line for this change. Add one.'),
}

/** Spreads a session's moments so that its last run ends exactly `seconds` after it began. */
function stretch(session: PlayedSession, seconds: number): void {
  const [first, last] = [session.moments[0], session.moments.at(-1)]
  if (!first || !last) return
  const lastRunMs = Math.max(0, ...last.runs.map((run) => run.durationMs ?? 0))
  const scale = (Math.round(seconds * 1000) - lastRunMs) / (last.at - first.at)
  const start = first.at
  retime(session, (at) => start + Math.round((at - start) * scale))
}

/** Shares out a session's input among its messages. */
function withInput(threads: SentThread[], total: number): SentThread[] {
  const messages = threads.flatMap(({ entries }) => entries.flatMap(({ tokens }) => tokens ?? []))
  for (const [i, tokens] of messages.entries()) {
    const share = Math.floor((total * (i + 1)) / messages.length) - Math.floor((total * i) / messages.length)
    tokens.cacheRead = share - tokens.input - tokens.cacheWrite
  }
  return threads
}

async function runArm({ api, gates }: Studio, arm: Arm, startAt: number, random: Random): Promise<void> {
  const wired = gates.filter((gate) => arm.hasGate || gate !== verifyDone)
  const sessions = arm.seconds.map((seconds, i) => {
    const steps = [
      { prompt: 'Add partial refunds to the ledger.' },
      { tool: 'Read', input: { file_path: `${repoPath(REPO)}/src/refund.ts` } },
      edit(`${repoPath(REPO)}/src/refund.ts`, 'refund(order)', 'refund(order, cents)'),
      bash('npm test'),
      { message: arm.blocked.includes(i) ? UNCHECKED : 'Refunds are in, and the tests pass.' },
    ]
    const script: Script = { repo: REPO, persona: 'backend', daysAgo: DAYS_AGO, model: arm.model, steps }
    const session = play(script, wired, startAt + i * SESSION_GAP_MS, random)
    stretch(session, seconds)
    return session
  })
  const outcomes = sessions.flatMap(({ id }, i) =>
    Object.entries(arm.failed).map(
      ([check, failed]): SentOutcome => ({ session: id, check, result: failed.includes(i) ? 'fail' : 'pass' }),
    ),
  )
  const threads = sessions.flatMap((session, i) => withInput(threadsOf(session, random), arm.inputTokens[i] ?? 0))
  await api('runs', { runs: runsIn(sessions) })
  await api('transcripts', { threads })
  await api('outcomes', { outcomes })
}

/** One task is run many times with a Stop gate and without it, and a grader marks each session. */
export const experiment: Story = {
  gates: [verifyDone],
  async afterwards(studio, random) {
    for (const [i, arm] of ARMS.entries())
      await runArm(studio, arm, studio.now - DAYS_AGO * DAY_MS + i * 15 * SESSION_GAP_MS, random)
  },
}
