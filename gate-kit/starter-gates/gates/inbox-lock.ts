// Holds back new work while this persona's inbox has mail: nothing is dispatched until what came in has been dealt with.
// Mail is any file in <folder>/inbox/<persona>/. It goes with the starter gates activity-log and relay.

import { block, gate, pass } from '../../sdk'
import { filesUnder, listed } from '../shared/files'
import { programsOf, startsWithAny } from '../shared/programs'
import { inboxOf, personaOf } from '../shared/team'

const OPTIONS = {
  folder: 'team',
  // Who is working when GATEWATCH_PERSONA is not set.
  firstPersona: 'planner',
  // What counts as dispatch.
  tools: ['Agent', 'Task', 'SendMessage'],
  commands: ['claude'],
}

gate(
  'PreToolUse',
  (input) => {
    const dispatches =
      OPTIONS.tools.includes(input.tool_name) ||
      programsOf(input).some((program) => startsWithAny(program, OPTIONS.commands))
    if (!dispatches) return pass()

    const mail = filesUnder(inboxOf(OPTIONS.folder, personaOf(input, OPTIONS.firstPersona)))
    if (mail.length === 0) return pass()
    return block(`Your inbox has mail. Act on each of these and delete it, then dispatch:\n${listed(mail)}`)
  },
  { wayOut: true },
)
