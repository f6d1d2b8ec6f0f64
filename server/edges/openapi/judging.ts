import { z } from 'zod'
import { replayReportSchema } from '@/core/wire/replay'
import { filterParamsSchema, runFilterParamsSchema } from '@/domain/filter'
import { flagChangeSchema, flagListParamsSchema, flagRequestSchema } from '@/domain/flags/flag'
import { labelListParamsSchema, labelRequestSchema } from '@/domain/review/label'
import { cardParamsSchema, queueRequestSchema, sampleParamsSchema, sampleRequestSchema } from '@/domain/review/sample'
import { limitsSchema } from '@/domain/review/standing'
import { suggestionRequestSchema } from '@/domain/review/suggestion'
import { exemptionKeySchema, exemptionSchema } from '@/server/actions/coverage/exemptions'
import { dismissalSchema, findingKeySchema } from '@/server/actions/findings/dismiss'
import { recordedCallsParamsSchema } from '@/server/read/replay/recorded-calls'
import { recordedInputsParamsSchema } from '@/server/read/replay/recorded-inputs'
import { replayListParamsSchema } from '@/server/read/replay/replays'
import type { Operations } from './operation'

const SAMPLE = 'The sample, with the next fires to review.'

export const JUDGING: Operations = {
  'POST /api/v1/labels': {
    summary: 'Label fires, by id or by filter',
    body: labelRequestSchema,
    reply: 'What was labelled.',
  },
  'GET /api/v1/labels': {
    summary: 'Acts of labelling, newest first',
    query: [labelListParamsSchema],
    reply: 'A list of `labels`.',
  },
  'DELETE /api/v1/labels/{id}': { summary: 'Undo one act of labelling' },
  'DELETE /api/v1/rulings/{id}': { summary: 'Stop an act of labelling from standing for later fires' },
  'POST /api/v1/queue': {
    summary: 'The next fires to review, across all guards',
    query: [cardParamsSchema],
    body: queueRequestSchema,
    reply: 'A list of `cards`, each with its `sampleId`.',
  },
  'POST /api/v1/suggestions': {
    summary: 'Suggest a label, which counts in no figure until the owner gives it',
    access: 'reader',
    body: suggestionRequestSchema,
  },
  'DELETE /api/v1/suggestions/{id}': { summary: 'Turn down the suggestion for a run', path: z.string() },
  'POST /api/v1/samples': {
    summary: 'Draw a random sample of fires',
    query: [sampleParamsSchema],
    body: sampleRequestSchema,
    reply: SAMPLE,
  },
  'GET /api/v1/samples/{id}': { summary: 'Go on with a sample', query: [sampleParamsSchema], reply: SAMPLE },
  'GET /api/v1/suspects': {
    summary: 'Fires that look like false positives',
    query: [runFilterParamsSchema, cardParamsSchema],
    reply: 'The fires, likeliest first.',
  },
  'GET /api/v1/limits': { summary: 'The false-positive limits', reply: limitsSchema },
  'PUT /api/v1/limits': { summary: 'Set the false-positive limits', body: limitsSchema, reply: limitsSchema },
  'POST /api/v1/flags': {
    summary: 'Flag a gate as too strict or too loose',
    body: flagRequestSchema,
    reply: 'The flag.',
  },
  'GET /api/v1/flags': {
    summary: 'Flags, newest first',
    access: 'reader',
    query: [filterParamsSchema, flagListParamsSchema],
    reply: 'A list of `flags`.',
  },
  'GET /api/v1/flags/{id}': { summary: 'One flag', access: 'reader', reply: 'The flag, with its `history`.' },
  'PATCH /api/v1/flags/{id}': { summary: 'Change a flag’s status', body: flagChangeSchema, reply: 'The flag.' },
  'GET /api/v1/flags/{id}/task': {
    summary: 'A flag as a task for an agent',
    access: 'reader',
    reply: 'The task.',
    types: ['text/markdown'],
  },
  'POST /api/v1/findings/dismissals': {
    summary: 'Set a finding aside until it gets worse',
    query: [filterParamsSchema],
    body: dismissalSchema,
  },
  'DELETE /api/v1/findings/dismissals': { summary: 'Bring a dismissed finding back', body: findingKeySchema },
  'POST /api/v1/coverage/exemptions': { summary: 'Say that a repo does not need a gate', body: exemptionSchema },
  'DELETE /api/v1/coverage/exemptions': { summary: 'End an exemption', body: exemptionKeySchema },
  'GET /api/v1/replays/inputs': {
    summary: 'A page of a gate’s recorded inputs, to replay',
    query: [filterParamsSchema, recordedInputsParamsSchema],
    reply: 'The runs, newest first, with their inputs.',
  },
  'GET /api/v1/replays/calls': {
    summary: 'A page of the recorded calls that a matcher takes, to try a new gate on',
    query: [filterParamsSchema, recordedCallsParamsSchema],
    reply: 'The calls with their inputs, as `runs` that passed.',
  },
  'POST /api/v1/replays': { summary: 'Store the result of a replay', body: replayReportSchema },
  'GET /api/v1/replays': {
    summary: 'A gate’s replays',
    query: [replayListParamsSchema],
    reply: 'A list of `replays`.',
  },
}
