import { z } from 'zod'
import { LABELS, SEVERITIES } from '@/core/vocabulary'

// What can be asked. An MCP client is shown these schemas; the commands have an option for each field.

const only = (what: string) => z.string().optional().describe(`Only this ${what}.`)

const scopeSchema = z.strictObject({
  gate: only('gate, by name'),
  repo: only('repo, by name'),
  persona: only('persona'),
  agent: only('agent, such as claude-code or codex'),
})
export type Scope = z.infer<typeof scopeSchema>

const rangeSchema = scopeSchema.extend({
  days: z.int().min(1).optional().describe('The last so many days. The default is 30.'),
  from: z.string().optional().describe('The first day, such as 2026-08-14.'),
  to: z.string().optional().describe('The last day.'),
})
export type Range = z.infer<typeof rangeSchema>

export const gatesQuestion = rangeSchema.extend({
  archived: z.boolean().optional().describe('The archived ones instead.'),
})
export type GatesQuestion = z.infer<typeof gatesQuestion>

export const findingsQuestion = rangeSchema.extend({
  severity: z.enum(SEVERITIES).optional().describe('Only those that are at least this grave.'),
  dismissed: z.boolean().optional().describe('The dismissed ones instead.'),
})
export type FindingsQuestion = z.infer<typeof findingsQuestion>

export const blocksQuestion = rangeSchema.extend({
  verdict: z.string().optional().describe('Verdicts joined by commas, or fires, or all. The default is block,halt.'),
  label: z
    .enum([...LABELS, 'any', 'none'])
    .optional()
    .describe('The owner’s label: wrong is a false positive.'),
  unenforced: z
    .boolean()
    .optional()
    .describe('Instead, the runs of gates that were paused or on trial, and had no effect.'),
  tool: only('tool'),
  session: only('session'),
  search: z.string().optional().describe('Text in what was tried, or in the gate’s reason.'),
  limit: z.int().min(1).max(100).optional().describe('The default is 20.'),
  cursor: z.string().optional().describe('The `next` of the page before.'),
})
export type BlocksQuestion = z.infer<typeof blocksQuestion>

export const flagsQuestion = scopeSchema.extend({
  status: z.enum(['open', 'fixed', 'dismissed', 'all']).optional().describe('The default is open.'),
})
export type FlagsQuestion = z.infer<typeof flagsQuestion>
