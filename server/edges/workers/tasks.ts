import { packedBatchSchema } from '@/core/packs/packed-runs'
import { transcriptBatchSchema } from '@/core/wire/transcript'
import { clockObjection } from '@/domain/days'
import type { Params } from '@/domain/filter'
import type { LabelRequest } from '@/domain/review/label'
import type { FORGET_TASKS } from '@/server/actions/forget/forget'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires } from '@/server/actions/review/labels'
import { ingestTranscripts } from '@/server/ingest/ingest-transcripts'
import { batchSchema, ingestPackedRuns, ingestRuns } from '@/server/ingest/runs/ingest-runs'
import type { Database } from '@/server/store/database/database'
import { HttpError } from '@/server/store/http-error'
import { parseJson } from '../http/body'
import { unpackRuns } from '../http/unpack-runs'
import { tryWriting } from './ingest-health'

/** While two clocks disagree, good data would be rejected piece by piece. A sender keeps what gets a 503. */
function onTime<Batch extends { sentAt?: number | undefined }>(batch: Batch): Batch {
  const objection = batch.sentAt === undefined ? null : clockObjection(batch.sentAt, Date.now())
  if (objection) throw new HttpError(503, `The sender’s date ${objection}`)
  return batch
}

/** Work that can be long enough to hold up other requests. What goes in and comes out must be plain data. */
export const TASKS = {
  runs: (db: Database, body: Uint8Array) => ingestRuns(db, onTime(parseJson(body, batchSchema)).runs),
  packedRuns(db: Database, body: Uint8Array) {
    const { runs, packed } = unpackRuns(onTime(parseJson(body, packedBatchSchema)))
    return ingestPackedRuns(db, runs, packed)
  },
  transcripts: (db: Database, body: Uint8Array) =>
    ingestTranscripts(db, onTime(parseJson(body, transcriptBatchSchema))),
  trial: (db: Database, _nothing: null) => tryWriting(db),
  sample: (db: Database, { filter, now }: { filter: Params; now: number }) => drawSample(db, filter, now),
  label: (db: Database, { request, now }: { request: LabelRequest & { by: string }; now: number }) =>
    labelFires(db, request, now),
}

/** Forgetting opens databases' files itself, which Next cannot bundle, so only a thread has the code for it. */
type Tasks = typeof TASKS & typeof FORGET_TASKS

export type TaskName = keyof Tasks
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[1]
export type TaskReply<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>

/** An error loses its class on its way between threads, so a refusal travels as a value. */
export type TaskOutcome = { reply: unknown } | { refusal: string; status: number }
