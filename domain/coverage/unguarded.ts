import { matcherMatches } from '@/hooks-client/protocol/matcher'
import { parseRule, ruleMatches } from '@/hooks-client/protocol/matcher-rule'
import { distinct, reposOf } from '../distinct'
import type { Gate } from '../gate'
import { groupBy, sumBy } from '../group-by'
import { EDIT_TOOLS, mcpServerOf, startsSubagent } from '../tools'
import { type Activity, EFFECTS, type Effect, effectOf } from './activity'
import { type Fleet, isAlwaysOn, type Wiring } from './wiring'

const BEFORE_THE_CALL = ['PreToolUse', 'PermissionRequest']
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

/** A file that an edit could not have reached unchecked, and that a shell command wrote. */
export interface SideDoor {
  file: string
  gate: Gate
  /** The gate has refused an edit of this very file, or its `if` names it. */
  isProtected: boolean
  calls: number
  repos: string[]
}

export interface Refusal {
  gateId: number
  repo: string
  subject: string
}

export function isActiveGuard(wiring: Wiring): boolean {
  return wiring.gate.role === 'guard' && !wiring.stoppedBy && !wiring.async && isAlwaysOn(wiring)
}

/** Whether a gate can stop at least some calls of a tool. */
function watches({ gate, matcher, condition }: Wiring, tool: string): boolean {
  const isForTool = condition === null || parseRule(condition)?.tool === (tool === 'Task' ? 'Agent' : tool)
  return BEFORE_THE_CALL.includes(gate.event) && matcherMatches(matcher, gate.event, tool) && isForTool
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

/** Files written through Bash past a guard that matches edits and not Bash. The ones that it protects come first. */
export function sideDoors(fleet: Fleet, activity: Activity[], refusals: Refusal[]): SideDoor[] {
  const guards = fleet.wirings.filter(isActiveGuard)
  const seesShell = new Set(
    guards.filter((guard) => watches(guard, 'Bash')).map(({ gate, repo }) => `${gate.id} ${repo}`),
  )
  const editGuards = guards.filter(
    (guard) => EDIT_TOOLS.some((tool) => watches(guard, tool)) && !seesShell.has(`${guard.gate.id} ${guard.repo}`),
  )
  const guardsIn = groupBy(editGuards, ({ repo }) => repo)
  const refused = groupBy(refusals, ({ gateId, repo }) => `${gateId} ${repo}`)
  const writes = activity.flatMap(({ kind, repo, name: file, calls }) => {
    const covering = (kind === 'shell-write' ? (guardsIn.get(repo) ?? []) : []).filter((guard) =>
      coversFile(guard, file),
    )
    const protector = covering.find(
      ({ gate, condition }) =>
        condition !== null ||
        refused.get(`${gate.id} ${repo}`)?.some(({ subject }) => `/${subject}`.endsWith(`/${file}`)),
    )
    const guard = protector ?? covering[0]
    return guard ? [{ file, repo, calls, gate: guard.gate, isProtected: Boolean(protector) }] : []
  })
  return [...groupBy(writes, ({ file, gate }) => `${gate.id} ${file}`).values()]
    .map((same) => ({
      file: same[0].file,
      gate: same[0].gate,
      isProtected: same.some(({ isProtected }) => isProtected),
      calls: sumBy(same, ({ calls }) => calls),
      repos: reposOf(same),
    }))
    .sort((a, b) => Number(b.isProtected) - Number(a.isProtected) || b.calls - a.calls)
}

function coversFile({ condition }: Wiring, file: string): boolean {
  const edit = (tool: string) => ({
    hook_event_name: 'PreToolUse',
    cwd: '/repo',
    tool_name: tool,
    tool_input: { file_path: file },
  })
  return condition === null || EDIT_TOOLS.some((tool) => ruleMatches(condition, edit(tool)))
}
