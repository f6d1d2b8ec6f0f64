import { groupBy, sumBy } from '@/hooks-client/protocol/group-by'
import { matcherMatches } from '@/hooks-client/protocol/matcher'
import { distinct, reposOf } from '../distinct'
import { mcpServerOf, startsSubagent } from '../tools'
import { type Activity, EFFECTS, type Effect, effectOf } from './activity'
import { isActiveGuard, watches } from './guards'
import type { Fleet } from './wiring'

const READ_ONLY_SUBAGENTS = ['Explore', 'Plan']

export interface Unguarded {
  kind: 'tool' | 'MCP server' | 'subagent'
  name: string
  /** For an MCP server, those of its tools that no guard matches. */
  tools: string[]
  effect: Effect
  calls: number
  repos: string[]
}

/** What agents did that no guard matches, in scanned repos: those that change things first, then by volume. */
export function unguardedActivity(fleet: Fleet, activity: Activity[]): Unguarded[] {
  const guardsIn = groupBy(fleet.wirings.filter(isActiveGuard), ({ repo }) => repo)
  const open = activity.filter(({ repo, kind, name, tool }) => {
    const guards = guardsIn.get(repo) ?? []
    if (!fleet.repos.includes(repo) || guards.some((guard) => watches(guard, tool))) return false
    if (kind !== 'subagent') return kind === 'tool' && !startsSubagent(tool)
    return !guards.some(
      ({ gate, matcher }) => gate.event === 'SubagentStop' && matcherMatches(matcher, gate.event, name),
    )
  })
  const rows = [
    ...groupBy(open, ({ kind, name }) => `${kind} ${mcpServerOf(name) ? `mcp ${mcpServerOf(name)}` : name}`).values(),
  ]
  return rows.map(summarise).sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || b.calls - a.calls)
}

function summarise(group: [Activity, ...Activity[]]): Unguarded {
  const [{ kind, name }] = group
  const totals = { calls: sumBy(group, ({ calls }) => calls), repos: reposOf(group) }
  if (kind === 'subagent') {
    return {
      kind,
      name,
      tools: [],
      effect: READ_ONLY_SUBAGENTS.includes(name) ? 'only reads' : 'may change things',
      ...totals,
    }
  }
  const server = mcpServerOf(name)
  const effect = EFFECTS.find((candidate) => group.some(({ tool }) => effectOf(tool) === candidate)) as Effect
  if (!server) return { kind: 'tool', name, tools: [], effect, ...totals }
  const tools = distinct(group.map(({ tool }) => tool.slice(`mcp__${server}__`.length))).sort()
  return { kind: 'MCP server', name: server, tools, effect, ...totals }
}
