import { z } from 'zod'

/** The ways in which a run that happened can be missing, whole or in part, and what each means. */
export const LOSS_CAUSES = {
  backlog: 'not recorded, because no shipper was running and the spool was full',
  unwritable: 'not recorded, because the tap could not write to the spool',
  crowded: 'skipped, because too many runs of gates that are paused or on trial had not ended',
  evicted: 'dropped from a spool that had reached its size cap',
  damaged: 'lost with a spool file that could not be read',
  rejected: 'refused by the server and set aside',
  'unknown-trace': 'not recorded, because Claude Code reported its mods in a form that this release does not know',
  shed: 'kept with no input, because the spool had reached its size cap',
} as const
export type LossKind = keyof typeof LOSS_CAUSES

export const MAX_REPORTED_LOSSES = 1000

/** How many runs one client lost in one way on one day. The count only grows, so a report can be sent twice. */
export const lossSchema = z.object({
  id: z.string().min(1).max(100),
  kind: z.enum(Object.keys(LOSS_CAUSES) as [LossKind, ...LossKind[]]),
  count: z.int32().min(1),
  /** When the latest was noticed, in epoch milliseconds. */
  lastAt: z.int().min(0),
  /** The server's reason for the latest refusal. */
  detail: z.string().max(1000).nullable(),
})
export type Loss = z.infer<typeof lossSchema>

/** The body of `POST /api/v1/losses`. */
export const lossReportSchema = z.object({
  machine: z.string().min(1).max(255),
  losses: z.array(lossSchema).max(MAX_REPORTED_LOSSES),
})
export type LossReport = z.infer<typeof lossReportSchema>
