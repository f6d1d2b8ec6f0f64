import { z } from 'zod'
import { FAULTS, PASS_VERDICTS, VERDICTS, type Verdict } from '../vocabulary'
import { runSchema } from './run'

/** What a case can demand, with the verdicts that meet it. `must-act` is for a gate that works by writing files. */
export const EXPECTATIONS = {
  'must-block': ['block'],
  'must-ask': ['ask'],
  'must-warn': ['warn'],
  'must-rewrite': ['rewrite'],
  'must-add-context': ['context'],
  'must-halt': ['halt'],
  'must-act': PASS_VERDICTS,
  'must-pass': PASS_VERDICTS,
} as const satisfies Record<string, readonly Verdict[]>
export type Expectation = keyof typeof EXPECTATIONS
export const EXPECTATION_NAMES = Object.keys(EXPECTATIONS) as [Expectation, ...Expectation[]]

export const MAX_CASES = 2000
const text = z.string().max(4000)

const caseResultSchema = z.object({
  name: text,
  line: z.int().min(1),
  expect: z.enum(EXPECTATION_NAMES),
  verdict: z.enum(VERDICTS),
  fault: z.enum(FAULTS).nullable(),
  /** Why the case failed. Null where it passed. */
  failure: text.nullable(),
  durationMs: z.number().min(0),
})
export type CaseResult = z.infer<typeof caseResultSchema>

/** A variation on a case that the gate stops, and what became of it. */
const probeResultSchema = z.object({ case: text, variation: text, gotThrough: z.boolean(), why: text })
export type ProbeResult = z.infer<typeof probeResultSchema>

/** The cases of one gate on one event, as run in one repo. */
const gateTestSchema = z.object({
  gate: z.string().min(1).max(1000),
  event: z.string().min(1).max(100),
  command: z.string().min(1).max(100_000),
  version: z.string().max(100),
  codeHash: runSchema.shape.codeHash,
  /** The case file, from the project's root. */
  file: text,
  cases: z.array(caseResultSchema).min(1).max(MAX_CASES),
  /** Null where the cases were not probed. */
  probes: z
    .array(probeResultSchema)
    .max(20 * MAX_CASES)
    .nullable(),
})
export type GateTest = z.infer<typeof gateTestSchema>

/** What `POST /api/v1/tests` takes. */
export const testReportSchema = z.object({
  repo: z.string().min(1).max(1000),
  ranAt: z.iso.datetime({ offset: true }),
  /** Whether these are all of the repo's tests, so that a gate not among them no longer has any. */
  complete: z.boolean(),
  gates: z.array(gateTestSchema).max(1000),
})
export type TestReport = z.infer<typeof testReportSchema>
