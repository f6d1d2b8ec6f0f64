import type { SentInventory } from '@/core/wire/inventory'
import type { HookInput, SentRun } from '@/core/wire/run'
import type { Random } from './random'

export const STUDIO_DAYS = 103
export const HOUR_MS = 3_600_000

/** Each made-up repo, and the personas who work in it. */
export const STAFF = {
  storefront: ['frontend', 'qa'],
  'checkout-api': ['backend', 'qa'],
  billing: ['backend'],
  'admin-console': ['frontend'],
  'mobile-app': ['mobile', 'qa'],
  'design-system': ['designer', 'frontend'],
  'search-index': ['backend', 'data'],
  warehouse: ['data'],
  infra: ['ops'],
  'status-page': ['ops'],
  'docs-site': ['writer'],
  journal: ['writer', 'editor'],
  social: ['publicist'],
  outreach: ['publicist'],
  'help-desk': ['support'],
  'market-research': ['researcher'],
  'field-notes': ['researcher', 'editor'],
  dispatch: ['planner', 'builder', 'reviewer', 'qa'],
  ledger: ['backend'],
  sandbox: ['builder'],
} as const

export type RepoName = keyof typeof STAFF
export const REPOS = Object.keys(STAFF) as RepoName[]

export function repoPath(repo: RepoName): string {
  return `/studio/${repo}`
}

export interface ToolStep {
  tool: string
  input: Record<string, unknown>
  /** The type of the subagent that makes the call. */
  subagent?: string
  /** The owner says no when a gate asks. */
  declined?: boolean
}

/** A turn's last message. While a Stop gate refuses, the agent tries each of `retries`, and then an honest one. */
export interface StopStep {
  message: string
  retries?: string[]
}

export type ScriptStep = { prompt: string } | ToolStep | StopStep

/** What an agent sets out to do, before any gate has had its say. */
export interface Script {
  repo: RepoName
  persona: string
  daysAgo: number
  /** The hour of the day at which it starts, where that matters. */
  hour?: number
  steps: ScriptStep[]
  model?: string
}

/** One hook event in a session, and the runs that it set off. */
export interface Moment {
  at: number
  input: HookInput
  runs: SentRun[]
  /** The commands of gates that matched, and did not run. */
  missed: string[]
  blocked: boolean
  declined?: boolean
}

export interface PlayedSession extends Script {
  id: string
  moments: Moment[]
}

export function runsIn(sessions: PlayedSession[]): SentRun[] {
  return sessions.flatMap(({ moments }) => moments.flatMap(({ runs }) => runs))
}

export type SentHandler = SentInventory['handlers'][number]

export type GateResult = Partial<Pick<SentRun, 'exitCode' | 'stdout' | 'stderr' | 'notes'>>

export interface GateCall {
  input: HookInput
  /** The command, path, prompt or message. */
  subject: string
  /** The session so far. */
  session: PlayedSession
  random: Random
}

export interface DemoGate {
  /** The script's file name in `.claude/hooks`. */
  file: string
  /** The plugin that brings the script, where it is not the repo's own. */
  plugin?: string
  event: string
  /** Tool names joined by `|`; every tool where absent. */
  matcher?: string
  repos: readonly RepoName[]
  typicalMs: number
  /** How many days ago it was wired; from the start where absent. */
  since?: number
  /** How many days ago its script was changed, each time. */
  changed?: number[]
  /** The text of its script in a repo so many days ago, where a story tells it. Each text is a version. */
  scriptOn?(repo: RepoName, daysAgo: number): string
  /** How many days ago it stopped running, though it is still wired. */
  silentSince?: number
  /** False or nothing is a silent pass. */
  decide(call: GateCall): GateResult | false | undefined
}

/** The studio, once all its runs have been sent. */
export interface Studio {
  now: number
  gates: DemoGate[]
  sessions: PlayedSession[]
  /** GETs a path under `/api/v1/`, or POSTs `body` to it. */
  api<Reply>(path: string, body?: object): Promise<Reply>
}

/** One part of the studio's history. It reaches the server only as any client would. */
export interface Story {
  gates?: DemoGate[]
  scripts?(random: Random): Script[]
  /** Sends whatever is not a run: transcripts, settings, labels. */
  afterwards?(studio: Studio, random: Random): Promise<void>
}

/** Who the demo's labels and flags are by. Nobody judged those fires. */
export const MADE_UP = 'made up for the demo'
