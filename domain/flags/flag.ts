import { z } from 'zod'
import { runFilterParamsSchema } from '../filter'
import { type Deployment, type VersionChange, versionChanges } from '../gates/deployments'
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
  /** The gate's changes since then, oldest first. */
  changes: VersionChange[]
  /** The ids of its example runs. */
  runIds: string[]
  /** Oldest first. */
  history: FlagEvent[]
}

export function flagWords(kind: FlagKind): string {
  return kind.replace('-', ' ')
}

/** The changes that replaced `version` or its successors, or that came after the flag opened. */
export function changesSince(deployments: readonly Deployment[], version: string, openedAt: number): VersionChange[] {
  const lineage = new Set([version])
  return versionChanges(deployments).filter(
    ({ at, before, after }) => after !== version && (at > openedAt || lineage.has(before)) && lineage.add(after),
  )
}

/** Whether a wrong fire shows that a flag which was called fixed is not. */
export function disproves(flag: Flag, fire: { version: string; startedAt: number }): boolean {
  if (flag.status !== 'fixed' || flag.kind !== 'too-strict') return false
  if (flag.changes.some(({ after }) => after === fire.version)) return true
  // A fix outside the script, such as a new matcher, leaves the version as it was.
  return fire.startedAt > flag.changedAt && (flag.changes.length === 0 || fire.version === '')
}

export function flagLink(id: number): string {
  return `/flags/${id}`
}
