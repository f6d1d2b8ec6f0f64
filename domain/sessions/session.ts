import { z } from 'zod'
import { links } from '../links'
import type { Aftermath } from './aftermath'
import type { TimelineItem } from './timeline'
import type { SessionTotals } from './totals'

export interface Session {
  id: number
  /** The agent's id for it. */
  key: string
  agent: string
  repo: string
  /** The repo's folder. */
  root: string
  persona: string
  model: string | null
  startedAt: number
  endedAt: number
}

/** A session as the list shows it. Its runs are those recorded, not those estimated. */
export interface SessionSummary extends Session {
  /** Its first prompt. */
  title: string | null
  runs: number
  fires: number
  blocks: number
  failures: number
  injectedChars: number
  /** Null without a transcript. */
  tokens: number | null
}

interface ModelUsage {
  model: string
  messages: number
  inputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  outputTokens: number
}

const page = z.coerce.number().int().min(1).max(1_000_000).optional()

export const sessionListViewSchema = z.object({ show: z.enum(['all', 'blocked']).optional() })

export const sessionViewSchema = z.object({
  page,
  /** `fires` leaves out the steps at which no gate had anything to say. */
  show: z.enum(['all', 'fires']).optional(),
  /** Opens the page that holds this run. */
  run: z.string().max(200).optional(),
})
export type SessionView = z.infer<typeof sessionViewSchema>

export interface SessionPage {
  session: Session
  totals: SessionTotals
  usage: ModelUsage[]
  /** Its first prompt. */
  title: string | null
  hasTranscript: boolean
  items: TimelineItem[]
  /** By the id of the block. */
  aftermaths: Map<string, Aftermath>
  page: number
  pages: number
}

/** The address of a run on its session's timeline. */
export function runInSession(session: string, runId: string): string {
  return links.session(session, { run: runId })
}

/** How far the import of past transcripts has come. It is under way for as long as `seq` keeps growing. */
export interface ImportMark {
  seq: number
  sessions: number
  /** Of the bytes to be read, where the sender has said. */
  share: number | null
}
