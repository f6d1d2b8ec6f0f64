import { z } from 'zod'
import { webhookRequestSchema } from '@/domain/alerts/webhook'
import { forgetRequestSchema } from '@/domain/forget'
import { gateEditSchema, mergeSchema, personaAssignmentSchema, splitSchema } from '@/domain/gates/gate-edits'
import { newTokenSchema } from '../access/limited-tokens'
import type { Operations } from './operation'

const WEBHOOK = 'The `webhook`, without its secret address, and its latest `deliveries`.'

export const MANAGING: Operations = {
  'PATCH /api/v1/gates/{id}': {
    summary: 'Rename, describe or archive a gate, or set its role',
    body: gateEditSchema,
    reply: 'The gate.',
  },
  'POST /api/v1/gates/{id}/merge': {
    summary: 'Merge a gate into another',
    body: mergeSchema,
    reply: 'The gate that remains.',
  },
  'POST /api/v1/gates/{id}/split': {
    summary: 'Make a new gate of some of a gate’s commands',
    body: splitSchema,
    reply: 'The new gate.',
  },
  'PATCH /api/v1/repos': { summary: 'Assign a persona to a repo', body: personaAssignmentSchema },
  'GET /api/v1/tokens': {
    summary: 'The tokens that only send or only read',
    reply: 'A list of `tokens`, without their secrets.',
  },
  'POST /api/v1/tokens': {
    summary: 'Make a token that only sends or only reads',
    body: newTokenSchema,
    reply: 'Its `name`, and the `token`, which is never shown again.',
  },
  'DELETE /api/v1/tokens/{name}': { summary: 'Revoke a token', path: z.string() },
  'GET /api/v1/webhook': { summary: 'The webhook and how it is doing', reply: WEBHOOK },
  'PUT /api/v1/webhook': { summary: 'Set the webhook', body: webhookRequestSchema, reply: WEBHOOK },
  'DELETE /api/v1/webhook': { summary: 'Remove the webhook' },
  'POST /api/v1/webhook/test': {
    summary: 'Send the webhook a test',
    reply: 'Whether it was `delivered`, and if not the `error`.',
  },
  'DELETE /api/v1/session': { summary: 'Sign out the browser that asks' },
  'POST /api/v1/session/ticket': {
    summary: 'Let the browser that asks open pages and files for a minute',
    reply: 'A `ticket`, which works only with that browser’s cookie.',
  },
  'GET /api/health': {
    summary: 'Whether the server is ready',
    access: 'anyone',
    reply: 'It is. Otherwise the status is 503.',
  },
  'GET /api/metrics': { summary: 'Metrics for Prometheus', reply: 'The text format.', types: ['text/plain'] },
  'GET /api/v1/revision': {
    summary: 'A value that changes with every write',
    reply: z.looseObject({ revision: z.string() }),
  },
  'GET /api/v1/openapi.json': { summary: 'This document', reply: 'OpenAPI 3.1.' },
}

export const FORGETTING: Operations = {
  'GET /api/v1/repos': {
    summary: 'Every repo',
    reply: 'A list of `repos`, each with its `name`, its path as `key`, and its `otherPaths` on other machines.',
  },
  'POST /api/v1/forget/preview': {
    summary: 'Count what forgetting would take, and change nothing',
    body: forgetRequestSchema,
    reply: 'The `counts`, and whether the session or repo `isKnown`.',
  },
  'POST /api/v1/forget': {
    summary: 'Delete a session, a repo, a text or the expired text, for good',
    body: forgetRequestSchema,
    reply: 'The `counts` of what went, the `backups` that still hold it, and whether PostgreSQL `needsVacuum`.',
  },
}
