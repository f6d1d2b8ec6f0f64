import { addContext, decide, refuse, specific } from '../results'
import { type DemoGate, REPOS, type Script, STAFF, STUDIO_DAYS, type Story } from '../studio'
import { codingTurn } from '../work'
import { RESEARCH_REPOS, SCOLDING_DAYS } from './noisy-warning'

const CODE_REPOS = REPOS.slice(0, 10)
const TYPE_ERRORS = ["error TS2345: 'string' is not assignable to 'number'.", "error TS2304: Cannot find name 'limit'."]

export const FORCE_PUSH_REFUSAL = refuse('Force pushes are not allowed. Push a new branch instead.')

export const noForcePush: DemoGate = {
  file: 'no-force-push.sh',
  event: 'PreToolUse',
  matcher: 'Bash',
  repos: REPOS,
  typicalMs: 14,
  decide: ({ subject }) => subject.includes('push --force') && FORCE_PUSH_REFUSAL,
}

/** The studio's ordinary work, and the gates that do their job. */
export const everyday: Story = {
  scripts: (random) =>
    Array.from({ length: STUDIO_DAYS }).flatMap((_, daysAgo) =>
      REPOS.filter((repo) => daysAgo >= SCOLDING_DAYS || !RESEARCH_REPOS.includes(repo))
        .filter((repo) => random.chance(CODE_REPOS.includes(repo) ? 0.5 : 0.3))
        .map((repo): Script => {
          const steps = Array.from({ length: random.between(1, 2) }, () => codingTurn(repo, random)).flat()
          return { repo, persona: random.pick(STAFF[repo]), daysAgo, steps }
        }),
    ),

  gates: [
    noForcePush,
    {
      file: 'protect-env.py',
      event: 'PreToolUse',
      matcher: 'Edit|Write',
      repos: REPOS,
      typicalMs: 38,
      decide: ({ input, subject }) =>
        subject.endsWith('.env') && decide(input, 'deny', 'Only the owner edits .env files.'),
    },
    {
      file: 'typecheck-edit.sh',
      event: 'PostToolUse',
      matcher: 'Edit|Write',
      repos: CODE_REPOS,
      typicalMs: 200,
      decide: ({ random }) => random.chance(0.06) && refuse(random.pick(TYPE_ERRORS)),
    },
    {
      file: 'memory-load.py',
      event: 'SessionStart',
      repos: REPOS,
      typicalMs: 85,
      decide: ({ session, random }) => {
        // One repo's notes have been left to grow.
        const notes =
          session.repo === 'help-desk' && session.daysAgo < 12 ? random.between(230, 260) : random.between(8, 30)
        return {
          stdout: `Project memory for ${session.repo}:\n${'- Keep each change small, and test it first.\n'.repeat(notes)}`,
        }
      },
    },
    {
      file: 'memory-check.py',
      event: 'UserPromptSubmit',
      repos: CODE_REPOS,
      typicalMs: 120,
      decide: ({ input }) => addContext(input, 'A related note: amounts are stored in cents, never as floats.'),
    },
    {
      file: 'display-rewrite.sh',
      event: 'MessageDisplay',
      repos: REPOS,
      typicalMs: 12,
      decide: ({ input, subject }) =>
        /[—→]/.test(subject) &&
        specific(input, { displayContent: subject.replaceAll('—', '--').replaceAll('→', '->') }),
    },
  ],
}
