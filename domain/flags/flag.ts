import { z } from 'zod'
import { groupBy } from '@/core/group-by'
import { runFilterParamsSchema } from '../filter'
import { type SharedChange, sharedChanges, type VersionChange } from '../gates/before-after'
import type { Change } from '../gates/deployments'
import { writtenText } from '../request-fields'
import { bySchema, runIdsSchema } from '../review/label'

const FLAG_KINDS = ['too-strict', 'too-loose'] as const
export type FlagKind = (typeof FLAG_KINDS)[number]

const FLAG_STATUSES = ['open', 'fixed', 'dismissed'] as const
export type FlagStatus = (typeof FLAG_STATUSES)[number]

const MOST_EXAMPLES = 50
export const SUGGESTED_EXAMPLES = 5

export const flagRequestSchema = z
  .object({
    gateId: z.int32().optional().meta({ description: 'By default, the gate of the first example.' }),
    kind: z.enum(FLAG_KINDS).default('too-strict'),
    reason: writtenText(4000).min(1, 'say why'),
    runIds: runIdsSchema.max(MOST_EXAMPLES).default([]),
    session: writtenText(200).optional(),
    by: bySchema,
  })
  .refine(({ gateId, runIds }) => gateId !== undefined || runIds.length > 0, 'give gateId, or an example in runIds')
export type FlagRequest = z.infer<typeof flagRequestSchema>

export const flagChangeSchema = z.object({
  status: z.enum(FLAG_STATUSES),
  note: writtenText(2000).nullish(),
  by: bySchema,
})
export type FlagChange = z.infer<typeof flagChangeSchema>

export const flagListParamsSchema = runFilterParamsSchema
  .pick({ gateId: true })
  .extend({ status: z.enum(FLAG_STATUSES).optional() })

export interface FlagEvent {
  status: FlagStatus
  by: string
  at: number
  note: string | null
}

export interface Flag {
  id: number
  gateId: number
  gate: string
  kind: FlagKind
  reason: string
  session: string | null
  status: FlagStatus
  raisedAt: number
  /** When its status last changed. */
  changedAt: number
  /** The version complained of when it last opened; empty where unknown. */
  version: string
  /** When that version gave offence: the time of its latest example, or else when the flag opened. */
  seenAt: number
  /** Where its examples ran. */
  repos: string[]
  /** The changes since then in those repos or, while there are none, in the others. Oldest first. */
  changes: VersionChange[]
  /** The ids of its example runs. */
  runIds: string[]
  /** Oldest first. */
  history: FlagEvent[]
}

export function flagWords(kind: FlagKind): string {
  return kind.replace('-', ' ')
}

type Complaint = Pick<Flag, 'version' | 'seenAt' | 'repos'>

/** One repo's changes from the flagged version on. Going back to it starts the story again. */
function changesInRepo(own: readonly Change[], { version, seenAt, repos }: Complaint): Change[] {
  const sinceReturn = own.slice(own.findLastIndex(({ after }) => after.version === version) + 1)
  const left = sinceReturn.findIndex(({ before }) => before.version === version)
  if (left >= 0) return sinceReturn.slice(left)
  // A stray run of unknown version is followed by whatever came next in its repo.
  return version === '' ? sinceReturn.filter(({ at, repo }) => at > seenAt && repos.includes(repo)) : []
}

/** For each repo that speaks for a flag, its changes since, oldest first. */
export function changesSince(changes: readonly Change[], complaint: Complaint): Change[][] {
  const all = [...groupBy(changes, ({ repo }) => repo).values()]
    .map((own) => changesInRepo(own, complaint))
    .filter(({ length }) => length > 0)
  const own = all.filter(([first]) => complaint.repos.includes(first?.repo ?? ''))
  // Unknown versions in two repos need not be the same one.
  return own.length > 0 || (complaint.version === '' && complaint.repos.length > 0) ? own : all
}

/** From the flagged version to what runs now, in the repos that went the same way as the one that changed last. */
export function changeToJudge(since: readonly Change[][]): SharedChange | undefined {
  const leaps = since.map((own) => ({ ...(own.at(-1) as Change), before: (own[0] as Change).before }))
  return sharedChanges(leaps).at(-1)
}

/** Whether a wrong fire shows that a flag which was called fixed is not. */
export function disproves(flag: Flag, fire: { version: string; startedAt: number }): boolean {
  if (flag.status !== 'fixed' || flag.kind !== 'too-strict') return false
  // The fix is what ran when the flag was called fixed. Attempts before it were not claimed to work.
  const fix = flag.changes.findLastIndex(({ at }) => at <= flag.changedAt)
  const sinceFix = flag.changes.slice(Math.max(0, fix))
  if (sinceFix.some(({ after, at }) => after === fire.version && fire.startedAt >= at)) return true
  // A fix outside the script, such as a new matcher, leaves the version as it was.
  return fire.startedAt > flag.changedAt && (flag.changes.length === 0 || fire.version === '')
}

export function flagLink(id: number): string {
  return `/flags/${id}`
}
