import { transcriptBatchSchema } from '@/hooks-client/protocol/transcript'
import type { Database } from '../database/database'
import { parseJson } from '../http/body'
import { batchSchema, ingestRuns } from '../ingest/ingest-runs'
import { ingestTranscripts } from '../transcripts/ingest-transcripts'

/** Work on a request's body that can be long enough to hold up other requests. */
export const TASKS = {
  runs: (db: Database, body: Uint8Array) => ingestRuns(db, parseJson(body, batchSchema).runs),
  transcripts: (db: Database, body: Uint8Array) => ingestTranscripts(db, parseJson(body, transcriptBatchSchema)),
}

export type TaskName = keyof typeof TASKS
export type TaskReply<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>

/** An error loses its class on its way between threads, so a refusal travels as a value. */
export type TaskOutcome = { reply: unknown } | { refusal: string; status: number }
