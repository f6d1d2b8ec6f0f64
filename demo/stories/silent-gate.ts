import { refuse } from '../results'
import type { Script, Story } from '../studio'

const SILENT_DAYS = 6
const PUBLISH = 'mcp__cms__publish_page'

/** A guard is still in the settings, and its calls go on, but it has stopped running. */
export const silentGate: Story = {
  scripts: (random) =>
    Array.from({ length: 24 }, (_, i): Script => {
      const status = i % 4 === 2 ? 'draft' : 'reviewed'
      const page = random.pick(['install', 'billing', 'shortcuts', 'webhooks'])
      const steps = [
        { prompt: `Publish the page on ${page}.` },
        { tool: PUBLISH, input: { page, status } },
        { message: 'That is all for this page.' },
      ]
      return { repo: 'docs-site', persona: 'writer', daysAgo: i + 1, steps }
    }),

  gates: [
    {
      file: 'no-draft-pages.sh',
      event: 'PreToolUse',
      matcher: PUBLISH,
      repos: ['docs-site'],
      silentSince: SILENT_DAYS,
      typicalMs: 15,
      decide: ({ subject }) => subject.includes('draft') && refuse('Have the page reviewed first.'),
    },
  ],
}
