import { STARTER_GATES } from '@/hooks-client/protocol/starter-gates'
import { formatNames } from './format'
import { groupBy } from './group-by'

/** The part of Coverage that a starter gate could change. */
export interface Openings {
  /** Tools, and MCP servers with their tools, that were called and that no guard matches. */
  unguarded: readonly { name: string; tools: string[]; effect: string; repos: string[] }[]
  /** Gates that most repos have, with the repos that lack them. */
  gaps: readonly { gate: { name: string }; lacking: string[] }[]
}

export interface StarterOffer {
  name: string
  summary: string
  /** The gap that it would close. */
  why: string
  repos: string[]
}

/** The first that matches a tool's name is the gate for it. */
const GATE_FOR_TOOL: [RegExp, string][] = [
  [/^Bash$/, 'command-guard'],
  [/tweet/i, 'post-length'],
  [/publish|deploy/, 'publish-review'],
  [/(?:^|[_-])(?:send|invite)(?![a-z])/, 'weekly-limit'],
]
const GATE_FOR_ANY_WRITE = 'ask-unless-allowed'

/** The starter gates that would close a gap, in the order in which they are listed. */
export function starterOffers({ unguarded, gaps }: Openings): StarterOffer[] {
  const uses = unguarded.flatMap(({ name, tools, effect, repos }) =>
    (tools.length > 0 ? tools : [name]).flatMap((tool) => {
      const fallback = effect === 'changes things' ? GATE_FOR_ANY_WRITE : undefined
      const starter = GATE_FOR_TOOL.find(([pattern]) => effect !== 'only reads' && pattern.test(tool))?.[1] ?? fallback
      return starter ? [{ starter, name, repos }] : []
    }),
  )
  const usesOf = groupBy(uses, ({ starter }) => starter)
  return STARTER_GATES.flatMap(({ name, summary }) => {
    const gap = gaps.find(({ gate, lacking }) => gate.name === name && lacking.length > 0)
    if (gap) return [{ name, summary, why: 'Most repos have a gate of this name, but not', repos: gap.lacking }]
    const own = usesOf.get(name)
    if (!own) return []
    const why = `No guard sees ${formatNames([...new Set(own.map((use) => use.name))])} in`
    return [{ name, summary, why, repos: [...new Set(own.flatMap(({ repos }) => repos))].sort() }]
  })
}
