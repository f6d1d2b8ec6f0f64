// Warns when the agent asks the human something without having looked anything up in this turn.
// It checks what the agent did, not which phrases it used, and it never sees a lookup, so it cannot scold one.

import { gate, pass, warn } from '../../sdk'
import { programsOf, startsWithAny } from '../shared/programs'
import { endsWithQuestion, ownWords } from '../shared/prose'
import { callsThisTurn, type PastCall } from '../shared/turn'

const OPTIONS = {
  lookupTools:
    /^(?:Read|Grep|Glob|LSP|WebSearch|WebFetch|Agent|Task|mcp__.*(?:search|read|get|list|find|fetch|query).*)$/i,
  lookupCommands: [
    'cat',
    'curl',
    'find',
    'gh',
    'git diff',
    'git grep',
    'git log',
    'git show',
    'grep',
    'head',
    'ls',
    'rg',
    'sed -n',
    'tail',
  ],
  // Also tell the user when a turn ends on a question in plain text.
  checkFinalMessage: true,
}

gate(['PreToolUse', 'Stop'], (input) => {
  const asks =
    input.hook_event_name === 'Stop'
      ? OPTIONS.checkFinalMessage && endsWithQuestion(ownWords(input.last_assistant_message))
      : input.tool_name === 'AskUserQuestion'
  if (!asks) return pass()

  // With no transcript to go by, there is no ground for a warning.
  const calls = callsThisTurn(input)
  if (!calls || calls.some(isLookup)) return pass()
  return warn(
    'This question comes before any lookup in this turn. The code, the docs or the web may already answer it.',
  )
})

function isLookup(call: PastCall): boolean {
  return (
    OPTIONS.lookupTools.test(call.tool_name) ||
    programsOf(call).some((program) => startsWithAny(program, OPTIONS.lookupCommands))
  )
}
