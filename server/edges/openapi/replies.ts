import { z } from 'zod'
import { FAULTS, ROLES, SEVERITIES, VERDICTS } from '@/core/vocabulary'
import type { IngestReply } from '@/core/wire/run'
import { nextStepSchema } from '@/domain/next-step'

// The fields of replies that scripts may rely on. Replies hold more, and may gain more.

const count = z.int().min(0)
const proportion = z.number().min(0).max(1).nullable()
const text = z.string().nullable()

export const gateSchema = z
  .looseObject({
    id: z.int(),
    name: z.string(),
    event: z.string(),
    role: z.enum(ROLES),
    runs: count,
    fires: count,
    estimated: count.meta({ description: 'How many of the runs nothing recorded.' }),
    cancelled: count.meta({ description: 'How many of the runs were cancelled. They enter no rate.' }),
    unknown: count.meta({ description: 'How many ran under an agent whose rules are not known. They enter no rate.' }),
    unattributed: count.meta({ description: 'Fires that name no gate, and that may be this one’s.' }),
    fireRate: proportion,
    fireRateInterval: z.tuple([z.number(), z.number()]).nullable().meta({ description: 'The 95% Wilson interval.' }),
    verdicts: z.record(z.enum(VERDICTS), count),
    latency: z.looseObject({ timed: count, p50: z.number(), p95: z.number() }).nullable(),
    falsePositives: z.looseObject({
      labelled: count,
      wrong: count,
      ratio: proportion,
      estimate: proportion,
      low: proportion,
      high: proportion,
    }),
  })
  .meta({ id: 'Gate' })

export const listedRunSchema = z
  .looseObject({
    id: z.string(),
    gate: z.string(),
    event: z.string(),
    verdict: z.enum(VERDICTS),
    fault: z.enum(FAULTS).nullable(),
    enforced: z.boolean().meta({ description: 'False where the gate was paused or on trial, and had no effect.' }),
    reason: text,
    tool: text,
    session: text,
    repo: z.string(),
    persona: z.string(),
    agent: z.string(),
    startedAt: z.iso.datetime(),
    durationMs: z.number().nullable(),
  })
  .meta({ id: 'ListedRun' })

export const findingSchema = z
  .looseObject({
    key: z.string(),
    kind: z.string(),
    severity: z.enum(SEVERITIES),
    gate: text,
    message: z.string(),
    fix: z.string(),
    command: nextStepSchema.nullish(),
    repos: z.array(z.string()),
  })
  .meta({ id: 'Finding' })

export const ingestReplySchema = z.looseObject({
  accepted: count,
  duplicates: count,
  rejected: z.array(z.looseObject({ index: count, reason: z.string() })),
}) satisfies z.ZodType<IngestReply>
