import { ADAPTERS } from '@/core/agents'
import type { SentRun } from '@/core/wire/run'
import { DAY_MS } from '@/domain/days'
import { inputUnder } from '@/gate-kit/gate-tests/agent-input'
import { runOf } from '../play'
import { type RepoName, repoPath, type SentHandler, STAFF, type Story } from '../studio'
import { bash, edit } from '../work'

export const SHARED_REPO: RepoName = 'ledger'
const ROOT = repoPath(SHARED_REPO)

/** The guards that were copied to Gemini CLI's settings, with their matchers there. */
const COPIED = new Map([
  ['no-force-push.sh', 'run_shell_command'],
  ['protect-env.py', 'replace|write_file'],
])

const WORK = [bash('git status'), edit(`${ROOT}/src/balance.ts`, 'rows', 'entries'), bash('npm test')]

export function copiedToGemini(handlers: SentHandler[]): SentHandler[] {
  return [...COPIED].flatMap(([file, matcher], index) =>
    handlers
      .filter(({ script }) => script?.endsWith(file))
      .map((handler) => ({
        ...handler,
        event: 'BeforeTool',
        matcher,
        agents: ['gemini'],
        file: '.gemini/settings.json',
        line: 7 + 9 * index,
      })),
  )
}

/** Gemini CLI works in one repo too. One guard holds under it. The other would not, and has yet to be put to the test. */
export const sharedRepo: Story = {
  async afterwards({ gates, now, api }, random) {
    const runs = [1, 2, 3, 5, 8, 9].flatMap((daysAgo) => {
      const id = random.uuid()
      const steps = daysAgo === 3 ? [...WORK, bash('git push --force origin main')] : WORK
      const session = { id, repo: SHARED_REPO, persona: STAFF[SHARED_REPO][0], daysAgo, steps, moments: [] }
      return steps.flatMap(({ tool, input: details }, step): SentRun[] => {
        const startedAt = now - daysAgo * DAY_MS + step * 9000
        const common = { session_id: id, cwd: ROOT, transcript_path: `/studio/${id}`, hook_event_name: 'PreToolUse' }
        const input = inputUnder(ADAPTERS.gemini, 'BeforeTool', { ...common, tool_name: tool, tool_input: details })
        input.timestamp = new Date(startedAt).toISOString()
        const call = { input, subject: ADAPTERS.gemini.subjectOf(input), session, random }
        return gates
          .filter(({ file }) => COPIED.get(file)?.split('|').includes(String(input.tool_name)))
          .map((gate) => runOf(gate, call, startedAt))
      })
    })
    await api('runs', { runs })
  },
}
