import { isToolEvent } from '@/core/agents/claude-code/events'
import { matcherMatches } from '@/core/agents/claude-code/matcher'
import { parseRule } from '@/core/agents/claude-code/matcher-rule'
import { TOOL_NAMES } from '@/core/agents/claude-code/tools'
import { type Complaint, gateRule } from '../rule'
import { sameIgnoringCase } from '../tool-names'

const SEVERAL_RULES = /\)\s*(?:\|\|?|&&|,)\s*[A-Z]\w*\(/

export const ifCannotMatch = gateRule('if-cannot-match', ({ handler: { event, matcher, options } }) => {
  if (!options.if) return
  const never = (cause: string, fix: string): Complaint<never> => ({
    message: `"if": "${options.if}" ${cause}, so the gate never runs.`,
    fix,
  })
  if (!isToolEvent(event)) return never(`tests a tool call, and ${event} has none`, 'Remove "if".')
  const rule = parseRule(options.if)
  if (!rule || rule.tool === '*' || SEVERAL_RULES.test(options.if)) {
    return never(
      'is not one permission rule',
      'Write one rule, such as Bash(git *), and a handler for each other rule.',
    )
  }
  const tool = sameIgnoringCase(rule.tool, TOOL_NAMES)
  if (tool && tool !== rule.tool) return never('misspells the tool', `Write "${tool}".`)
  if (tool && !matcherMatches(matcher, event, tool)) {
    return never(`is for a tool that the matcher "${matcher}" leaves out`, `Add ${tool} to the matcher.`)
  }
})
