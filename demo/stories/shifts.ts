import { range } from 'es-toolkit'
import { refuse } from '../results'
import type { Script, Story } from '../studio'

const DAYS = 30
const SURGE_DAYS = 2
const QUIET_DAYS = 14
const REPLY = 'mcp__desk__send_reply'
const REFUND = 'mcp__desk__refund'

/** Two guards whose scripts never changed: one lost the list that it reads, and the other the field. */
export const shifts: Story = {
  scripts: (random) =>
    range(DAYS * 2).map((i): Script => {
      const daysAgo = Math.floor(i / 2)
      const calls = range(10).flatMap(() => {
        const ticket = random.between(1000, 9999)
        const amount = random.chance(0.2) ? random.between(200, 900) : random.between(5, 60)
        const to = `customer-${ticket}@${random.chance(0.02) ? 'example.net' : 'example.com'}`
        return [
          { tool: REFUND, input: { ticket, [daysAgo < QUIET_DAYS ? 'total' : 'amount']: amount } },
          { tool: REPLY, input: { ticket, to } },
        ]
      })
      const steps = [{ prompt: 'Work through the refund requests.' }, ...calls, { message: 'The queue is empty.' }]
      return { repo: 'help-desk', persona: 'support', daysAgo, steps }
    }),

  gates: [
    {
      file: 'known-recipients.sh',
      event: 'PreToolUse',
      matcher: REPLY,
      repos: ['help-desk'],
      since: DAYS,
      typicalMs: 14,
      decide: ({ input, session }) =>
        (session.daysAgo <= SURGE_DAYS || JSON.stringify(input.tool_input).includes('example.net')) &&
        refuse('That address is not in customers.csv.'),
    },
    {
      file: 'refund-limit.sh',
      event: 'PreToolUse',
      matcher: REFUND,
      repos: ['help-desk'],
      since: DAYS,
      typicalMs: 12,
      decide: ({ input }) =>
        Number((input.tool_input as { amount?: number }).amount) > 100 && refuse('A refund over 100 needs the owner.'),
    },
  ],
}
