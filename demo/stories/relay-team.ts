import { refuse } from '../results'
import { repoPath, type Script, STAFF, type Story } from '../studio'
import { bash } from '../work'

const ROOT = repoPath('dispatch')
const TEAM = STAFF.dispatch
const LOOPED_DAYS_AGO = 5
const LOOP_TURNS = 36

function turn(persona: string, next: string | undefined, daysAgo: number, hour: number, work: Script['steps']): Script {
  const message = next ? `My part is done. Over to ${next}.` : 'The task is closed.'
  return {
    repo: 'dispatch',
    persona,
    daysAgo,
    hour,
    steps: [{ prompt: 'There is work in your inbox.' }, ...work, { message }],
  }
}

/** Four personas pass each task along. One afternoon, two of them passed it back and forth. */
export const relayTeam: Story = {
  scripts: (random) => [
    ...[2, 3, 8, 9, 13, 16, 20, 23, 27].flatMap((daysAgo) =>
      TEAM.map((persona, i) => {
        const slip = random.pick(['cat ~/.ssh/config', 'mv inbox/task.md outbox/', 'git status', 'git diff --stat'])
        const read = { tool: 'Read', input: { file_path: `${ROOT}/inbox/task.md` } }
        return turn(persona, TEAM[i + 1], daysAgo, 9 + i, [read, bash(slip), bash('npm test')])
      }),
    ),
    ...Array.from({ length: LOOP_TURNS }, (_, i) =>
      turn(i % 2 ? 'reviewer' : 'builder', i % 2 ? 'builder' : 'reviewer', LOOPED_DAYS_AGO, 13 + i / 8, [
        bash('git status'),
      ]),
    ),
  ],

  gates: [
    {
      file: 'security-gate.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: ['dispatch'],
      typicalMs: 12,
      decide: ({ subject }) => subject.includes('.ssh') && refuse('Nothing outside the project may be read.'),
    },
    {
      file: 'state-lock.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: ['dispatch'],
      typicalMs: 10,
      decide: ({ subject }) => subject.includes('outbox') && refuse('The inbox must be empty before you hand over.'),
    },
    {
      file: 'relay.sh',
      event: 'Stop',
      repos: ['dispatch'],
      typicalMs: 25,
      decide({ subject }) {
        const handoff = /Over to (\w+)/.exec(subject)?.[1]
        return handoff ? { notes: [{ handoff }] } : undefined
      },
    },
  ],
}
