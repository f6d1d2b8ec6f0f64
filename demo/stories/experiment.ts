import type { SentThread } from '@/core/wire/transcript'
import type { SentOutcome } from '@/domain/compare/outcome'
import { DAY_MS } from '@/domain/days'
import { play } from '../play'
import type { Random } from '../random'
import { refuse } from '../results'
import { type DemoGate, type PlayedSession, repoPath, type Story, type Studio } from '../studio'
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
  decide: ({ subject }) =>
    subject === UNCHECKED ? refuse('CHANGELOG.md has no line for this change. Add one.') : undefined,
}

/** Spreads a session's moments so that its last run ends exactly `seconds` after it began. */
function stretch({ moments }: PlayedSession, seconds: number): void {
  const [first, last] = [moments[0], moments.at(-1)]
  if (!first || !last) return
  const lastRunMs = Math.max(0, ...last.runs.map((run) => run.durationMs ?? 0))
  const scale = (Math.round(seconds * 1000) - lastRunMs) / (last.at - first.at)
  for (const moment of moments) {
    moment.at = first.at + Math.round((moment.at - first.at) * scale)
    for (const run of moment.runs) run.startedAt = moment.at
  }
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
  const sessions = arm.seconds.map((seconds, i) => {
    const steps = [
      { prompt: 'Add partial refunds to the ledger.' },
      { tool: 'Read', input: { file_path: `${repoPath(REPO)}/src/refund.ts` } },
      edit(`${repoPath(REPO)}/src/refund.ts`, 'refund(order)', 'refund(order, cents)'),
      bash('npm test'),
      { message: arm.blocked.includes(i) ? UNCHECKED : 'Refunds are in, and the tests pass.' },
    ]
    const without = arm.hasGate ? [] : ['verify-done']
    const session = play(
      { repo: REPO, persona: 'backend', daysAgo: DAYS_AGO, model: arm.model, without, steps },
      gates,
      startAt + i * SESSION_GAP_MS,
      random,
    )
    stretch(session, seconds)
    return session
  })
  const outcomes = sessions.flatMap(({ id }, i) =>
    Object.entries(arm.failed).map(
      ([check, failed]): SentOutcome => ({ session: id, check, result: failed.includes(i) ? 'fail' : 'pass' }),
    ),
  )
  const threads = sessions.flatMap((session, i) => withInput(threadsOf(session, random), arm.inputTokens[i] ?? 0))
  await api('/api/v1/runs', { body: { runs: sessions.flatMap(({ moments }) => moments.flatMap(({ runs }) => runs)) } })
  await api('/api/v1/transcripts', { body: { threads } })
  await api('/api/v1/outcomes', { body: { outcomes } })
}

/** One task is run many times with a Stop gate and without it, and a grader marks each session. */
export const experiment: Story = {
  gates: [verifyDone],
  async afterwards(studio, random) {
    for (const [i, arm] of ARMS.entries())
      await runArm(studio, arm, studio.now - DAYS_AGO * DAY_MS + i * 15 * SESSION_GAP_MS, random)
  },
}
