import { decide } from '../results'
import type { Script, Story } from '../studio'
import { bash } from '../work'

const ALLOWED = /^(git (status|diff|log|add)|ls|rg|npm (test|run))\b/
/** How often the owner says yes to each. */
const APPROVAL = {
  'docker compose restart indexer': 1,
  'mkdir -p build/index': 1,
  'make reindex': 0.7,
  'rm -rf data/segments': 0.2,
}
const COMMANDS = Object.keys(APPROVAL) as (keyof typeof APPROVAL)[]

/** Reads pass, an allowlist passes, and anything else asks. */
export const allowlist: Story = {
  scripts: (random) =>
    Array.from({ length: 28 }, (_, daysAgo): Script => {
      const asked = [COMMANDS[0], random.pick(COMMANDS)].flatMap((command) =>
        command ? { ...bash(command), declined: !random.chance(APPROVAL[command]) } : [],
      )
      const reads = ['git status', 'ls data', 'rg -n stale logs', 'npm test'].map(bash)
      const steps = [
        { prompt: 'Search results are stale.' },
        ...reads,
        ...asked,
        { message: 'The index is fresh again.' },
      ]
      return { repo: 'search-index', persona: 'data', daysAgo, steps }
    }),

  gates: [
    {
      file: 'ask-before-write.py',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: ['search-index'],
      typicalMs: 33,
      decide: ({ input, subject }) =>
        !ALLOWED.test(subject) && decide(input, 'ask', 'This writes, and is not on the allowlist.'),
    },
  ],
}
