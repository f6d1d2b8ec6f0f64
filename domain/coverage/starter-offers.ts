import { uniq } from 'es-toolkit'
import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { STARTER_GATES } from '@/core/starter-gates'
import { formatNames } from '../format'
import { effectOf } from './activity'
import type { Coverage } from './coverage'

export type Openings = Pick<Coverage, 'unguarded' | 'gaps' | 'heldBack'>

export interface StarterOffer {
  name: string
  summary: string
  /** The gap that it would close. */
  why: string
  repos: string[]
}

/** The first that matches a tool's name is the gate for it. */
const GATE_FOR_TOOL: [RegExp, string][] = [
  [/(?:post|create|send|reply).*tweet/i, 'post-length'],
  [/publish|deploy/, 'publish-review'],
  [/(?:^|[_-])(?:send|invite)(?![a-z])/, 'weekly-limit'],
]
const GATE_FOR_SHELL = 'command-guard'
const GATE_FOR_ANY_WRITE = 'ask-unless-allowed'

function starterFor(tool: string): string[] {
  if (tool === agent.shellTool) return [GATE_FOR_SHELL]
  const effect = effectOf(tool)
  const fitting = GATE_FOR_TOOL.find(([pattern]) => pattern.test(tool))?.[1]
  if (fitting && effect !== 'only reads') return [fitting]
  return effect === 'changes things' ? [GATE_FOR_ANY_WRITE] : []
}

/** The starter gates that would close a gap, in the order in which they are listed. */
export function starterOffers({ unguarded, gaps, heldBack }: Openings): StarterOffer[] {
  const uses = unguarded.flatMap(({ kind, name, tools, repos }) => {
    const called = kind === 'MCP server' ? tools.map((tool) => agent.nameMcpTool({ server: name, name: tool })) : [name]
    return kind === 'subagent' ? [] : called.flatMap(starterFor).map((starter) => ({ starter, name, repos }))
  })
  const usesOf = groupBy(uses, ({ starter }) => starter)
  return STARTER_GATES.flatMap(({ name, summary }) => {
    if (heldBack.includes(name)) return []
    const gap = gaps.find(({ gate, lacking }) => gate.name === name && lacking.length > 0)
    if (gap) return [{ name, summary, why: 'Most repos have a gate of this name, but not', repos: gap.lacking }]
    const own = usesOf.get(name)
    if (!own) return []
    const why = `No guard sees ${formatNames(uniq(own.map((use) => use.name)))} in`
    return [{ name, summary, why, repos: uniq(own.flatMap(({ repos }) => repos)).sort() }]
  })
}
