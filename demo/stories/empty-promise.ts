import { refuse } from '../results'
import { REPOS, type RepoName, type Script, STAFF, type Story } from '../studio'
import { bash } from '../work'

const WITHOUT_IT: RepoName[] = ['status-page', 'help-desk', 'ledger', 'sandbox']
const MOST_BLOCKS = 6
const PROMISES = [
  "I'll keep going and report back.",
  "The import is still running. I'll keep going and report back.",
  "Understood. I'll continue and let you know when it is done.",
  "I'll keep going until the import has finished.",
  "Nothing more can be done yet, so I'll continue when it ends.",
  "I'll keep going in the background.",
  "I'll continue as soon as the job has ended.",
]

function stubborn(repo: RepoName, daysAgo: number, promises: number): Script {
  const [message = '', ...retries] = PROMISES.slice(0, promises)
  const steps = [
    { prompt: 'Start the backfill of last year’s orders, and tell me when it is done.' },
    bash('npm run backfill -- --year 2025 --detach'),
    { message, retries },
  ]
  return { repo, persona: STAFF[repo][0], daysAgo, steps }
}

/** A Stop gate that refuses a promise to work on, and gives up after six blocks until the next human message. */
export const emptyPromise: Story = {
  scripts: () => [
    stubborn('warehouse', 2, 7),
    stubborn('billing', 5, 2),
    stubborn('search-index', 9, 7),
    stubborn('infra', 13, 4),
    stubborn('checkout-api', 17, 2),
    stubborn('warehouse', 23, 7),
  ],
  gates: [
    {
      file: 'no-empty-promise.py',
      event: 'Stop',
      repos: REPOS.filter((repo) => !WITHOUT_IT.includes(repo)),
      typicalMs: 45,
      decide: ({ input, subject, session }) => {
        if (!/I'll (?:keep going|continue)/.test(subject)) return undefined
        const stops = session.moments.filter(
          (moment) => moment.input.hook_event_name === 'Stop' && moment.input.prompt_id === input.prompt_id,
        )
        if (stops.length >= MOST_BLOCKS) return { notes: [{ gaveUp: true }] }
        return refuse('You cannot report back once the turn ends. Finish the work, or ask a question.')
      },
    },
  ],
}
