import { gateName } from '@/core/gate-name'
import type { ModeReport } from '@/core/wire/modes'
import type { SentRun } from '@/core/wire/run'
import { gateCommand } from '../gate-identity'
import { refuse } from '../results'
import { HOUR_MS, MADE_UP, type RepoName, repoPath, runsIn, type Story, type Studio } from '../studio'
import { FORCE_PUSH_REFUSAL, noForcePush } from './everyday'

const BY = 'the made-up owner'
const PAUSED_IN: RepoName = 'ledger'
const TRIED_IN: RepoName[] = ['storefront', 'checkout-api', 'billing', 'mobile-app', 'infra']
const TRIAL_DAYS = 21
const LIVE = gateCommand(noForcePush)
const CANDIDATE = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/no-force-push-next.sh'

/** The live gate's runs in some repos since a time. */
function liveRuns({ sessions }: Studio, repos: RepoName[], since: number): SentRun[] {
  const runs = runsIn(sessions.filter(({ repo }) => repos.includes(repo)))
  return runs.filter(({ command, startedAt }) => command === LIVE && Number(startedAt) >= since)
}

function report({ api }: Studio, repos: RepoName[], period: ModeReport['repos'][number]['periods'][number]) {
  const reported = repos.map((repo) => ({ repo: repoPath(repo), periods: [period] }))
  return api('modes', { machine: 'studio', repos: reported } satisfies ModeReport)
}

/** A guard was paused for two hours, while the owner had an agent rewrite a branch's history. */
export const pausedGate: Story = {
  async afterwards(studio, random) {
    const since = studio.now - 74 * HOUR_MS
    const commands = [
      'git log --oneline',
      'git rebase main',
      'git push --force origin audit',
      'npm test',
      'git push --force origin main',
    ]
    const [like] = liveRuns(studio, [PAUSED_IN], 0).slice(-1) as [SentRun]
    const session = random.hex(12)
    const runs = commands.map((command, i): SentRun => {
      const result = command.includes('--force') && FORCE_PUSH_REFUSAL
      const input = {
        ...like.input,
        session_id: session,
        tool_use_id: `toolu_${random.hex(16)}`,
        tool_input: { command },
      }
      const startedAt = since + (i + 1) * 420_000
      return { ...like, id: random.hex(20), startedAt, input, exitCode: 0, stderr: '', ...result, enforced: false }
    })
    await studio.api('runs', { runs })
    const period = { event: noForcePush.event, command: like.command, gate: null, by: BY, ending: null }
    await report(studio, [PAUSED_IN], { ...period, mode: 'paused', since, until: since + 2 * HOUR_MS })
  },
}

/** Its successor is on trial: it no longer stops a commit message, and it also stops `--no-verify`. */
export const candidateGate: Story = {
  async afterwards(studio, random) {
    const name = gateName(LIVE)
    const since = studio.now - TRIAL_DAYS * 24 * HOUR_MS
    const runs = liveRuns(studio, TRIED_IN, since).map((live): SentRun => {
      const { command } = live.input.tool_input as { command: string }
      const result =
        (command.startsWith('git push --force') && refuse(live.stderr?.trim() ?? '')) ||
        (command.includes('--no-verify') && refuse('Do not skip the commit hooks.'))
      const own = { id: random.hex(20), command: CANDIDATE, gate: name, version: '5c1e9b07d2f4', script: null }
      return { ...live, ...own, exitCode: 0, stderr: '', ...result, enforced: false }
    })
    await studio.api('runs', { runs })
    const period = { event: noForcePush.event, command: CANDIDATE, gate: name, by: BY, ending: null }
    await report(studio, TRIED_IN, { ...period, mode: 'candidate', since, until: null })
    const caught = runs.find(({ stderr }) => stderr?.includes('commit hooks'))
    if (caught) await studio.api('labels', { runIds: [caught.id], label: 'right', by: MADE_UP })
  },
}
