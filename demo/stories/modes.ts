import { gateName } from '@/core/gate-name'
import type { ModeReport } from '@/core/wire/modes'
import type { SentRun } from '@/core/wire/run'
import { gateCommand } from '../gate-identity'
import { refuse } from '../results'
import { type DemoGate, MADE_UP, type RepoName, repoPath, type Story, type Studio } from '../studio'

const HOUR_MS = 3_600_000
const MACHINE = 'studio'
const BY = 'the made-up owner'
const PAUSED_IN: RepoName = 'ledger'
const TRIED_IN: RepoName[] = ['storefront', 'checkout-api', 'billing', 'mobile-app', 'infra']
const TRIAL_DAYS = 21
const CANDIDATE = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/no-force-push-next.sh'

function gateIn({ gates }: Studio, file: string): DemoGate {
  return gates.find((gate) => gate.file === file) as DemoGate
}

/** The runs of a gate in some repos since a time. */
function runsOf({ sessions }: Studio, gate: DemoGate, repos: RepoName[], since: number): SentRun[] {
  return sessions
    .filter(({ repo }) => repos.includes(repo))
    .flatMap(({ moments }) => moments.flatMap(({ runs }) => runs))
    .filter(({ command, startedAt }) => command === gateCommand(gate) && Number(startedAt) >= since)
}

function report({ api }: Studio, repos: RepoName[], period: ModeReport['repos'][number]['periods'][number]) {
  const body: ModeReport = {
    machine: MACHINE,
    repos: repos.map((repo) => ({ repo: repoPath(repo), periods: [period] })),
  }
  return api('/api/v1/modes', { body })
}

/** A guard was paused for two hours, while the owner had an agent rewrite a branch's history. */
export const pausedGate: Story = {
  async afterwards(studio, random) {
    const gate = gateIn(studio, 'no-force-push.sh')
    const since = studio.now - 74 * HOUR_MS
    const commands = [
      'git log --oneline',
      'git rebase main',
      'git push --force origin audit',
      'npm test',
      'git push --force origin main',
    ]
    const [like] = runsOf(studio, gate, [PAUSED_IN], 0).slice(-1) as [SentRun]
    const session = random.hex(12)
    const runs = commands.map((command, i): SentRun => {
      const result = command.includes('--force') && refuse('Force pushes are not allowed. Push a new branch instead.')
      const input = {
        ...like.input,
        session_id: session,
        tool_use_id: `toolu_${random.hex(16)}`,
        tool_input: { command },
      }
      const startedAt = since + (i + 1) * 420_000
      return { ...like, id: random.hex(20), startedAt, input, exitCode: 0, stderr: '', ...result, enforced: false }
    })
    await studio.api('/api/v1/runs', { body: { runs } })
    const period = { event: gate.event, command: like.command, gate: null, by: BY, ending: null }
    await report(studio, [PAUSED_IN], { ...period, mode: 'paused', since, until: since + 2 * HOUR_MS })
  },
}

/** Its successor is on trial: it no longer stops a commit message, and it also stops `--no-verify`. */
export const candidateGate: Story = {
  async afterwards(studio, random) {
    const gate = gateIn(studio, 'no-force-push.sh')
    const name = gateName(gateCommand(gate))
    const since = studio.now - TRIAL_DAYS * 24 * HOUR_MS
    const runs = runsOf(studio, gate, TRIED_IN, since).map((live): SentRun => {
      const { command } = live.input.tool_input as { command: string }
      const result =
        (command.startsWith('git push --force') && refuse(live.stderr?.trim() ?? '')) ||
        (command.includes('--no-verify') && refuse('Do not skip the commit hooks.'))
      const own = { id: random.hex(20), command: CANDIDATE, gate: name, version: '5c1e9b07d2f4', script: null }
      return { ...live, ...own, exitCode: 0, stderr: '', ...result, enforced: false }
    })
    await studio.api('/api/v1/runs', { body: { runs } })
    const period = { event: gate.event, command: CANDIDATE, gate: name, by: BY, ending: null }
    await report(studio, TRIED_IN, { ...period, mode: 'candidate', since, until: null })
    const runIds = runs
      .filter(({ stderr }) => stderr?.includes('commit hooks'))
      .map(({ id }) => id)
      .slice(0, 1)
    if (runIds.length > 0) await studio.api('/api/v1/labels', { body: { runIds, label: 'right', by: MADE_UP } })
  },
}
