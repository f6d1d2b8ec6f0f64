// Allows at most so many matching actions a week, such as messages to strangers. The week starts on Monday, in this
// machine's time zone. Parallel calls cannot share a slot, and a repo's worktrees share the count.
// An action counts when this gate lets it through, whatever becomes of it after that.

import { block, gate, measure, now, pass } from '../../sdk'
import { releaseSlot, takeSlot } from '../../sdk/slots'
import { programsOf, startsWithAny } from '../shared/programs'

const OPTIONS = {
  limit: 5,
  tools: /^mcp__.+__(?:.*[_-])?(?:send|invite)(?![a-z])/,
  commands: ['sendmail', 'mail -s', 'gh issue create', 'gh issue comment'],
}

gate(
  'PreToolUse',
  (input) => {
    const actions = OPTIONS.tools.test(input.tool_name)
      ? 1
      : programsOf(input).filter((program) => startsWithAny(program, OPTIONS.commands)).length
    if (actions === 0) return pass()

    const week = mondayOf(now())
    const slots = Array.from({ length: actions }, () => takeSlot(week, OPTIONS.limit)).filter((slot) => slot !== null)
    if (slots.length === actions) {
      measure('actions this week', Math.max(...slots), OPTIONS.limit)
      return pass()
    }
    // A call that makes several actions gets all of its slots or none.
    for (const slot of slots) releaseSlot(week, slot)
    return block(
      `The limit is ${OPTIONS.limit} such actions a week, and ${slots.length} are left. It resets on Monday.`,
    )
  },
  { wayOut: true, onError: 'block' },
)

function mondayOf(day: Date): string {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - ((day.getDay() + 6) % 7)).toDateString()
}
