import type { Params } from '@/domain/filter'
import type { LabelRequest } from '@/domain/review/label'
import { transcriptBatchSchema } from '@/hooks-client/protocol/transcript'
import type { Database } from '../database/database'
import { parseJson } from '../http/body'
import { batchSchema, ingestRuns } from '../ingest/ingest-runs'
import { drawSample } from '../review/draw-sample'
import { labelFires } from '../review/labels'
import { ingestTranscripts } from '../transcripts/ingest-transcripts'

/** Work that can be long enough to hold up other requests. What goes in and comes out must be plain data. */
const TASKS = {
  runs: (db: Database, body: Uint8Array) => ingestRuns(db, parseJson(body, batchSchema).runs),
  transcripts: (db: Database, body: Uint8Array) => ingestTranscripts(db, parseJson(body, transcriptBatchSchema)),
  sample: (db: Database, { filter, now }: { filter: Params; now: number }) => drawSample(db, filter, now),
  label: (db: Database, { request, now }: { request: LabelRequest & { by: string }; now: number }) =>
    labelFires(db, request, now),
}

export type TaskName = keyof typeof TASKS
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1]
export type TaskReply<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>

/** An error loses its class on its way between threads, so a refusal travels as a value. */
export type TaskOutcome = { reply: unknown } | { refusal: string; status: number }

export function doTask<Name extends TaskName>(
  name: Name,
  db: Database,
  input: TaskInput<Name>,
): Promise<TaskReply<Name>> {
  return TASKS[name](db, input as never) as Promise<TaskReply<Name>>
}
