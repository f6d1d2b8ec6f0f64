import { UserError } from '@/core/user-error'
import { SEVERITIES, STOPPING_VERDICTS } from '@/core/vocabulary'
import { type ListedFinding, severityRank } from '@/domain/findings/finding'
import { type Health, healthOf } from '@/domain/findings/gate-health'
import type { Flag } from '@/domain/flags/flag'
import { formatNames } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { href, type Query } from '@/domain/links'
import { healthInMode } from '@/domain/modes/health'
import type { Period, withIsoTimes } from '@/domain/modes/period'
import type { RunSummary } from '@/domain/run'
import { callApi, requestApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import type { FilterNames } from '@/server/read/runs/filter-names'
import type { BlocksQuestion, FindingsQuestion, FlagsQuestion, GatesQuestion, Range, Scope } from './questions'

// The commands and the MCP server both read through here, so they cannot disagree.

const PAGE_RUNS = 1000

/** A misspelt name would otherwise read as "nothing is wrong". */
async function checkNames(server: Destination, scope: Scope): Promise<void> {
  const given = (['gate', 'repo', 'persona', 'agent'] as const).filter((kind) => scope[kind] !== undefined)
  if (given.length === 0) return
  const names = await callApi<FilterNames>(server, '/api/v1/names')
  const kind = given.find((each) => !names[each].includes(scope[each] as string))
  if (!kind) return
  const known = formatNames(names[kind], 20) || 'none yet'
  throw new UserError(`No ${kind} is named ${JSON.stringify(scope[kind])}. The ${kind}s are: ${known}.`)
}

function ask<Reply>(server: Destination, list: string, range: Range, more: Query = {}): Promise<Reply> {
  const { repo, persona, agent, days, from, to } = range
  return callApi(server, href(`/api/v1/${list}`, { repo, persona, agent, days, from, to, ...more }))
}

function isAbout({ gate }: Scope, name: string | null): boolean {
  return gate === undefined || gate === name
}

type FindingLists = Record<'findings' | 'dismissed', ListedFinding[]>

async function readPeriods(server: Destination, range: Range): Promise<Period[]> {
  const { periods } = await ask<{ periods: ReturnType<typeof withIsoTimes<Period>>[] }>(server, 'modes', range)
  return periods.map((each) => ({
    ...each,
    since: Date.parse(each.since),
    until: each.until === null ? null : Date.parse(each.until),
  }))
}

export type ListedGate = GateFigures & { health: Health }

/** Worst first, then busiest. */
export async function readGates(server: Destination, question: GatesQuestion): Promise<{ gates: ListedGate[] }> {
  await checkNames(server, question)
  const [{ gates }, { findings, dismissed }, periods] = await Promise.all([
    ask<{ gates: GateFigures[] }>(server, 'gates', question),
    ask<FindingLists>(server, 'findings', question),
    readPeriods(server, question),
  ])
  const listed = gates
    .filter(({ name, archived }) => isAbout(question, name) && archived === Boolean(question.archived))
    .map((gate) => {
      const isOwn = ({ gateId }: ListedFinding | Period): boolean => gateId === gate.id
      const health = healthOf(gate, findings.filter(isOwn), dismissed.filter(isOwn))
      return { ...gate, health: healthInMode(health, periods.filter(isOwn), Date.now()) }
    })
  const rank = ({ health }: ListedGate): number => [...SEVERITIES, 'unknown', 'good'].indexOf(health.tone)
  return { gates: listed.sort((a, b) => rank(a) - rank(b) || b.runs - a.runs) }
}

export async function readFindings(
  server: Destination,
  question: FindingsQuestion,
): Promise<{ findings: ListedFinding[] }> {
  await checkNames(server, question)
  const lists = await ask<FindingLists>(server, 'findings', question)
  const findings = lists[question.dismissed ? 'dismissed' : 'findings'].filter(
    ({ gate, severity }) =>
      isAbout(question, gate) && severityRank(severity) <= severityRank(question.severity ?? 'note'),
  )
  return { findings }
}

export type ListedRun = Omit<RunSummary, 'startedAt'> & { startedAt: string }

interface RunPage {
  runs: ListedRun[]
  /** Set where older ones were left out. */
  next: string | null
}

export async function readBlocks(server: Destination, question: BlocksQuestion): Promise<RunPage> {
  await checkNames(server, question)
  const { gate, verdict = STOPPING_VERDICTS.join(), label, tool, session, search: q, limit = 20 } = question
  const narrowing = { gate, verdict, label, tool, session, q, enforced: question.unenforced ? 'false' : undefined }
  const all: RunPage = { runs: [], next: question.cursor ?? null }
  do {
    const place = { deep: q && 'true', cursor: all.next, limit: Math.min(PAGE_RUNS, limit - all.runs.length) }
    const page = await ask<RunPage>(server, 'runs', question, { ...narrowing, ...place })
    all.runs.push(...page.runs)
    all.next = page.next
  } while (all.next && all.runs.length < limit)
  return all
}

export async function readFlags(server: Destination, question: FlagsQuestion): Promise<{ flags: Flag[] }> {
  await checkNames(server, question)
  const { status = 'open' } = question
  // A flag belongs to wherever its gate has ever run.
  const ever = { ...question, from: '1970-01-02' }
  const { flags } = await ask<{ flags: Flag[] }>(server, 'flags', ever, status === 'all' ? {} : { status })
  return { flags: flags.filter(({ gate }) => isAbout(question, gate)) }
}

export async function readTask(server: Destination, id: number): Promise<string> {
  return String(await requestApi(server, `/api/v1/flags/${id}/task`))
}
