import { agent } from '@/core/agents'
import type { Label } from '@/core/vocabulary'
import type { ReplayReport } from '@/core/wire/replay'
import type { Replayed } from '@/gate-kit/replay/run-replay'
import { flipsToReport, tallyReplay } from '@/gate-kit/replay/tally-replay'
import { type JudgedRun, judgedRuns } from '../judged-runs'
import { refuse } from '../results'
import {
  type DemoGate,
  type GateResult,
  MADE_UP,
  type PlayedSession,
  repoPath,
  type Script,
  type Story,
} from '../studio'
import { bash, edit } from '../work'

const REPO = 'admin-console'
const DAYS = 28
const LEFT_OPEN = ['The filter is in. The export is still a TODO.', 'Two TODO items are left, for paging and sorting.']
const CLOSED = 'That was the last TODO, so the list is empty.'
const CLAIM = 'The table is fixed, and all tests pass.'

const finishTheJob: DemoGate = {
  file: 'finish-the-job.py',
  event: 'Stop',
  repos: [REPO],
  since: DAYS,
  typicalMs: 60,
  decide: ({ subject }) => subject.includes('TODO') && refuse('TODO items are open. Finish them first.'),
}

/** The next step: it reads the list instead of the word, and wants a run behind a claim that the tests pass. */
function tightened(message: string, { moments }: PlayedSession): GateResult {
  if (LEFT_OPEN.includes(message)) return refuse('TODO items are open. Finish them first.')
  const ranTests = moments.some(({ input }) => agent.subjectOf(input) === 'npm test')
  return message.includes('tests pass') && !ranTests ? refuse('You say that the tests pass, but never ran them.') : {}
}

function labelOf({ subject, verdict }: JudgedRun): Label | null {
  if (verdict !== 'block') return null
  return subject === CLOSED ? 'wrong' : 'right'
}

function replayed(run: JudgedRun): Replayed {
  const { exitCode = 0, stderr = '' } = tightened(run.subject, run.past())
  const recorded = { event: 'Stop', handlerName: '', repoKey: run.repo, persona: '', altered: false }
  return {
    ...agent.judge({ event: 'Stop', exitCode, stdout: '', stderr }),
    run: { ...run, ...recorded, label: labelOf(run) },
    exact: true,
  }
}

/** A Stop gate is tightened step by step, and the next step is replayed on its history before it goes live. */
export const tightenedGate: Story = {
  gates: [finishTheJob],

  scripts: (random) =>
    Array.from({ length: DAYS }, (_, daysAgo): Script => {
      const message = random.pick([...LEFT_OPEN, CLOSED, CLAIM, CLAIM, CLAIM, CLAIM])
      const change = edit(`${repoPath(REPO)}/src/orders.ts`, 'pageSize = 20', 'pageSize = 50')
      const tests = message !== CLAIM || random.chance(0.7) ? [bash('npm test')] : []
      const steps = [{ prompt: 'Finish the orders table.' }, change, ...tests, { message }]
      return { repo: REPO, persona: 'frontend', daysAgo, steps }
    }),

  async afterwards(studio) {
    const runs = judgedRuns(studio, finishTheJob).sort((a, b) => a.startedAt - b.startedAt)
    for (const label of ['right', 'wrong']) {
      const runIds = runs.filter((run) => labelOf(run) === label).map(({ id }) => id)
      await studio.api('labels', { runIds, label, by: MADE_UP })
    }
    const result = tallyReplay(runs.map(replayed))
    const runIds = result.flips
      .filter(({ kind }) => kind === 'new')
      .map(({ runId }) => runId)
      .slice(0, 2)
    const reason = 'It lets a turn end on “the tests pass” when they were never run.'
    const { gateId } = await studio.api<{ gateId: number }>('flags', { kind: 'too-loose', reason, runIds, by: MADE_UP })
    const candidate = '.claude/hooks/finish-the-job.next.py'
    const body: ReplayReport = { gateId, candidate, skipped: 0, ...result, flips: flipsToReport(result.flips) }
    await studio.api('replays', body)
  },
}
