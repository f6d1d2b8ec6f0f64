import { addContext } from '../results'
import { REPOS, type Story } from '../studio'

const REBUILT_DAYS_AGO = 12

/** A gate that looked for a phrase was rebuilt to check what really happened. */
export const rebuild: Story = {
  gates: [
    {
      file: 'read-before-edit.py',
      event: 'PreToolUse',
      matcher: 'Edit',
      repos: REPOS.slice(0, 8),
      since: 45,
      changed: [REBUILT_DAYS_AGO],
      typicalMs: 45,
      decide({ input, session, random }) {
        if (session.daysAgo > REBUILT_DAYS_AGO)
          return random.chance(0.96) && addContext(input, 'Say that you have read the file before you edit it.')
        const hasLooked = session.moments.some((moment) =>
          ['Read', 'Grep', 'Bash'].includes(String(moment.input.tool_name)),
        )
        return !hasLooked && addContext(input, 'This session has not read the file yet.')
      },
    },
  ],
}
