import { attempt } from 'es-toolkit'
import { ADAPTERS, isAboutCall } from '@/core/agents'
import { eventRules, isToolEvent } from '@/core/agents/claude-code/events'
import { matcherMatches, matcherNames, matchesEverything } from '@/core/agents/claude-code/matcher'
import { parseRule } from '@/core/agents/claude-code/matcher-rule'
import { TOOL_NAMES } from '@/core/agents/claude-code/tools'
import { agentOf, type Handler } from '../../settings/hook-file'
import { ownerOf } from '../agent-words'
import { valueRepair } from '../repair'
import { type Complaint, gateRule } from '../rule'
import { sameIgnoringCase } from '../tool-names'

const IN_NO_TOOL_NAME = /[ /="]|\\\.|(?<!\?):|\P{ASCII}/u
const MCP_TOOL = /^mcp__.+__./

export const matcherCannotMatch = gateRule('matcher-cannot-match', ({ handler }, { project }) => {
  if (handler.agent) return checkBorrowedNames(handler)
  const { matcher, event, file, path } = handler
  const known = isToolEvent(event) ? TOOL_NAMES : eventRules(event).targets
  if (!matcher || matchesEverything(matcher) || !known) return
  const complaint = checkMatcher(matcher, known, event)
  const line = project.files.find((source) => source.file === file)?.lineOf([...path.slice(0, 3), 'matcher'])
  if (!complaint) return
  const recased = withCaseMended(matcher, known, event)
  const effect = complaint.severity === 'warning' ? 'reaches' : 'starts'
  const repairs = recased ? [valueRepair(handler, [...path.slice(0, 3), 'matcher'], recased, effect)] : []
  return { ...complaint, at: { file, line: line ?? handler.line }, repairs }
})

/** The matcher with each known name as it is spelled. Null where that would leave it at fault. */
function withCaseMended(matcher: string, known: readonly string[], event: string): string | null {
  const recased = matcher.replace(/(?<![\w\\-])[\w-]+/g, (name) => sameIgnoringCase(name, known) ?? name)
  const missed = known.some((name) => recased.split(/\W+/).includes(name) && !matcherMatches(recased, event, name))
  return recased === matcher || checkMatcher(recased, known, event) || missed ? null : recased
}

/** Of another agent's matcher we judge only what was plainly written for Claude Code's tools. */
function checkBorrowedNames(handler: Handler): Complaint<never> | undefined {
  const { matcher, event } = handler
  const agent = ADAPTERS[agentOf(handler)]
  const names = matcher?.split('|') ?? []
  if (!isAboutCall(agent.eventKind(event)) || names.length === 0) return
  const owns = names.map((name) => agent.tools.find((tool) => agent.commonCall({ tool, input: null }).tool === name))
  if (owns.includes(undefined) || agent.tools.some((tool) => agent.matches(matcher, event, tool))) return
  return {
    message: `The matcher "${matcher}" names none of ${ownerOf(handler)}'s own tools, so the gate never runs for them.`,
    fix: `Write "${[...new Set(owns)].join('|')}".`,
  }
}

function checkNames(
  names: string[],
  known: readonly string[],
  event: string,
): Complaint<'error' | 'warning'> | undefined {
  const isReal = (name: string) => known.includes(name) || (isToolEvent(event) && MCP_TOOL.test(name))
  const anyReal = names.some(isReal)
  for (const name of names.filter((candidate) => !isReal(candidate))) {
    const meant = name.startsWith('mcp__') ? `${name.replace(/_+$/, '')}__.*` : sameIgnoringCase(name, known)
    if (!meant || names.includes(meant)) continue
    return {
      severity: anyReal ? 'warning' : 'error',
      message: `"${name}" in the matcher is compared exactly and matches nothing, so the gate ${anyReal ? 'misses those calls' : 'never runs'}.`,
      fix: `Write "${meant}".`,
    }
  }
  if (anyReal) return
  return {
    severity: 'warning',
    message: `The matcher "${names.join('|')}" names nothing that ${event} is known to match, so the gate probably never runs.`,
    fix: `Use exact names, such as "${isToolEvent(event) ? 'Edit|Write' : known.join('|')}".`,
  }
}

function checkMatcher(
  matcher: string,
  known: readonly string[],
  event: string,
): Complaint<'error' | 'warning'> | undefined {
  const names = matcherNames(matcher, event)
  if (names) return checkNames(names, known, event)
  if (known.some((name) => matcherMatches(matcher, event, name))) return
  const never = (cause: string, fix: string): Complaint<never> => ({
    message: `The matcher "${matcher}" ${cause}, so the gate never runs.`,
    fix,
  })
  const rule = parseRule(matcher)
  if (rule && TOOL_NAMES.includes(rule.tool)) {
    return never(
      'is a permission rule, but a matcher sees only the name of the tool',
      `Set "matcher": "${rule.tool}", and "if": "${matcher}" on the handler.`,
    )
  }
  const [isInvalid] = attempt(() => new RegExp(matcher))
  if (isInvalid) return never('is not a valid regular expression', 'Write names joined by |, or a JavaScript regex.')
  const recased = known.find((name) => matcherMatches(matcher.toLowerCase(), event, name.toLowerCase()))
  if (recased && !matcher.startsWith('.*'))
    return never('has the wrong case', `Write "${recased}" as it is spelled here.`)
  // Any other pattern over letters alone may be meant for MCP tools, whose names cannot be known from here.
  const alternatives = matcher.replace(/\[[^[\]]*\]/g, '').split('|')
  if (!isToolEvent(event) || alternatives.every((alternative) => IN_NO_TOOL_NAME.test(alternative))) {
    return never(
      `matches nothing that ${event} tests it against`,
      'Match the name alone; test paths and commands with "if" or in the gate.',
    )
  }
}
