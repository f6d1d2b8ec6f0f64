import { refuse } from '../results'
import type { Script, Story } from '../studio'

const SEND = 'mcp__mail__send'

/** A limit on writing to strangers, which nobody has tested. */
export const weeklyLimit: Story = {
  gates: [
    {
      file: 'weekly-limit.py',
      event: 'PreToolUse',
      matcher: SEND,
      repos: ['outreach'],
      typicalMs: 40,
      decide: ({ session }) =>
        session.moments.filter(({ input }) => input.hook_event_name === 'PreToolUse' && input.tool_name === SEND)
          .length >= 5 && refuse('Five strangers have been contacted this week. The limit resets on Monday.'),
    },
  ],
  scripts: (random) =>
    Array.from({ length: 14 }, (_, week): Script => {
      const letters = Array.from({ length: random.between(3, 6) }, (_, i) => ({
        tool: SEND,
        input: { to: `editor-${week}-${i}@example.com`, subject: 'A story for your readers' },
      }))
      const steps = [{ prompt: 'Pitch this week’s article.' }, ...letters, { message: 'The pitches are out.' }]
      return { repo: 'outreach', persona: 'publicist', daysAgo: 2 + 7 * week, steps }
    }),
}
