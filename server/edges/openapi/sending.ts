import { mapValues } from 'es-toolkit'
import { z } from 'zod'
import { packedBatchSchema } from '@/core/packs/packed-runs'
import { testReportSchema } from '@/core/wire/gate-tests'
import { inventorySchema } from '@/core/wire/inventory'
import { lossReportSchema } from '@/core/wire/losses'
import { modeReportSchema } from '@/core/wire/modes'
import { MAX_BATCH_RUNS, runSchema } from '@/core/wire/run'
import { scriptReportSchema } from '@/core/wire/scripts'
import { SEALED_TYPE } from '@/core/wire/seal'
import { bookmarkRequestSchema, transcriptBatchSchema } from '@/core/wire/transcript'
import { outcomeBatchSchema } from '@/domain/compare/outcome'
import type { Operations } from './operation'
import { ingestReplySchema } from './replies'

const FROM_SENDERS: Operations = {
  'POST /api/v1/runs': {
    summary: 'Store runs. Each is checked by itself, and one that is sent again changes nothing.',
    body: z.object({ runs: z.array(runSchema.meta({ id: 'Run' })).max(MAX_BATCH_RUNS) }),
    reply: ingestReplySchema,
  },
  'POST /api/v1/packed-runs': {
    summary: 'Store runs that Gatewatch’s own client has masked and packed. The form may change with any release.',
    body: packedBatchSchema,
    reply: ingestReplySchema,
  },
  'POST /api/v1/transcripts': {
    summary: 'Store entries read from transcripts',
    body: transcriptBatchSchema,
    reply: 'How many `entries` and `runs` were new, and which were `rejected`.',
  },
  'POST /api/v1/transcripts/bookmarks': {
    summary: 'Ask how far transcripts have been read',
    body: bookmarkRequestSchema,
    reply: 'The `bookmarks` of the files that have one.',
  },
  'POST /api/v1/inventory': { summary: 'Store the hooks that are wired in repos', body: inventorySchema },
  'POST /api/v1/scripts': {
    summary: 'Store the text of gates’ scripts, by version, for a repo that is already known',
    body: scriptReportSchema,
    reply: 'How many were new, and so `stored`.',
  },
  'POST /api/v1/modes': { summary: 'Store when gates were paused or on trial', body: modeReportSchema },
  'POST /api/v1/losses': { summary: 'Report runs that could not be recorded', body: lossReportSchema },
  'POST /api/v1/tests': { summary: 'Store the results of gate tests', body: testReportSchema },
  'POST /api/v1/outcomes': {
    summary: 'Store a grader’s results for sessions',
    body: outcomeBatchSchema,
    reply: 'How many were `recorded`, and the `unknownSessions`, whose results count once they arrive.',
  },
}

export const SENDING: Operations = {
  'GET /api/v1/proof': {
    summary: 'Prove to Gatewatch’s own client that this server knows its token, before the client sends anything',
    access: 'anyone',
    reply: 'The server’s time, sealed under that token. Otherwise the status is 401.',
    types: [SEALED_TYPE],
  },
  ...mapValues(FROM_SENDERS, (operation) => ({ ...operation, access: 'sender' as const })),
}
