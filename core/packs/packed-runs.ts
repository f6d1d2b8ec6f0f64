import { uniq } from 'es-toolkit'
import { z } from 'zod'
import { MASKING_EDITION } from '../masking/edition'
import type { InputText, SanitizedRun } from '../masking/sanitize'
import { LONGEST_HASHED_KEY } from '../memoize'
import { sentAtSchema } from '../wire/instant'
import { MAX_BATCH_RUNS } from '../wire/run'
import { packInputs } from './pack-inputs'

export const PACKED_RUNS_PATH = '/api/v1/packed-runs'

const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item).max(MAX_BATCH_RUNS, `a batch holds at most ${MAX_BATCH_RUNS} runs`)

/** Runs whose inputs are already in the packs that the server stores. Only our own client sends this. */
export const packedBatchSchema = z.object({
  /** The edition of the masker that every run has been through. */
  masking: z.int(),
  /** Each body is in base64. */
  packs: listOf(z.object({ body: z.string(), masked: z.boolean(), trimmed: z.boolean() })),
  /** As for `POST /api/v1/runs`, but each `input` is the position of a pack and of a line in it. */
  runs: listOf(z.unknown()),
  sentAt: sentAtSchema,
})
export type PackedBatch = z.output<typeof packedBatchSchema>

/** Runs that read equal inputs share one. */
function inputTextsOf(runs: readonly SanitizedRun[]): InputText[] {
  const known = new Map<string, InputText>()
  return runs.map(({ input, masked, trimmed }) => {
    const text = { json: JSON.stringify(input), masked, trimmed }
    if (text.json.length > LONGEST_HASHED_KEY) return text
    const key = `${masked} ${trimmed} ${text.json}`
    if (!known.has(key)) known.set(key, text)
    return known.get(key) as InputText
  })
}

/** The runs must have been masked by this edition. */
export function packRuns(runs: readonly SanitizedRun[]): PackedBatch {
  const inputs = packInputs(inputTextsOf(runs))
  const packs = uniq(inputs.map(({ pack }) => pack))
  return {
    masking: MASKING_EDITION,
    packs: packs.map(({ body, masked, trimmed }) => ({ body: body.toString('base64'), masked, trimmed })),
    runs: inputs.map(({ pack, line }, i) => ({ ...runs[i], input: [packs.indexOf(pack), line] })),
  }
}
