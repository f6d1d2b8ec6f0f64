import { sumBy, uniq } from 'es-toolkit'
import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { reposOf } from '../format'
import type { Fleet } from '../inventory/wiring'
import { type Activity, EFFECTS, type Effect, effectOf } from './activity'
import { isActiveGuard, watches } from './guards'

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
  const scanned = new Set(fleet.repos)
  const open = activity.filter(({ repo, kind, name, tool }) => {
    const guards = guardsIn.get(repo) ?? []
    if (!scanned.has(repo) || guards.some((guard) => watches(guard, tool))) return false
    if (kind !== 'subagent') return kind === 'tool' && agent.toolKind(tool) !== 'subagent'
    return !guards.some(
      ({ gate, matcher }) => agent.eventKind(gate.event) === 'subagent-end' && agent.matches(matcher, gate.event, name),
    )
  })
  const rows = groupBy(
    open,
    ({ kind, name }) => `${kind} ${agent.mcpOf(name) ? `mcp ${agent.mcpOf(name)?.server}` : name}`,
  )
  return [...rows.values()]
    .map(summarise)
    .sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || b.calls - a.calls)
}

function summarise(group: [Activity, ...Activity[]]): Unguarded {
  const [{ kind, name }] = group
  const totals = { calls: sumBy(group, ({ calls }) => calls), repos: reposOf(group) }
  if (kind === 'subagent') {
    const effect = agent.readOnlySubagents.includes(name) ? 'only reads' : 'may change things'
    return { kind, name, tools: [], effect, ...totals }
  }
  const server = agent.mcpOf(name)?.server
  const effect = EFFECTS.find((candidate) => group.some(({ tool }) => effectOf(tool) === candidate)) as Effect
  if (!server) return { kind: 'tool', name, tools: [], effect, ...totals }
  const tools = uniq(group.map(({ tool }) => agent.mcpOf(tool)?.name ?? tool)).sort()
  return { kind: 'MCP server', name: server, tools, effect, ...totals }
}
