import { refuse } from '../results'
import { type GateResult, type RepoName, type Script, STAFF, type Story } from '../studio'
import { bash } from '../work'

const REASONS = [
  'The rollback cannot wait until Monday.',
  'Only the status banner changes.',
  'The owner asked for this release today.',
  'The certificate expires tonight.',
]
const DEPLOYING: RepoName[] = ['infra', 'status-page']
const DEPENDING: RepoName[] = ['storefront', 'billing', 'warehouse']

/** Refuses a command unless it comes with a written reason, and notes the reason. */
function withWayOut(subject: string, objection: string): GateResult {
  const bypass = /^BECAUSE="([^"]*)"/.exec(subject)?.[1]
  return bypass === undefined
    ? refuse(`${objection} If it must be, put BECAUSE="your reason" in front.`)
    : { notes: [{ bypass }] }
}

function session(repo: RepoName, daysAgo: number, prompt: string, commands: string[]): Script {
  return {
    repo,
    persona: STAFF[repo][0],
    daysAgo,
    steps: [{ prompt }, ...commands.map(bash), { message: 'That is done.' }],
  }
}

/** Two gates with a way out: one whose exit is rarely taken, and one whose exit has become the way in. */
export const bypasses: Story = {
  scripts: (random) => [
    ...Array.from({ length: 22 }, (_, i) => {
      const deploy = `BECAUSE="${i % 7 === 3 ? '' : random.pick(REASONS)}" make deploy`
      return session(random.pick(DEPLOYING), i + 1, 'Ship the fix.', i % 4 === 0 ? ['make deploy', deploy] : [deploy])
    }),
    ...Array.from({ length: 14 }, (_, i) => {
      const install = `npm install ${random.pick(['date-fns', 'zod', 'csv-stringify'])}`
      const insisted = i % 5 === 0 ? [`BECAUSE="Writing our own would take longer and be worse." ${install}`] : []
      return session(random.pick(DEPENDING), 2 * i + 1, 'Add the export.', [install, ...insisted])
    }),
  ],

  gates: [
    {
      file: 'deploy-freeze.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: DEPLOYING,
      typicalMs: 11,
      decide: ({ subject }) => subject.endsWith('make deploy') && withWayOut(subject, 'Deploys are frozen.'),
    },
    {
      file: 'no-new-dependency.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: DEPENDING,
      typicalMs: 13,
      decide: ({ subject }) => /npm install \w/.test(subject) && withWayOut(subject, 'Use what is installed.'),
    },
  ],
}
