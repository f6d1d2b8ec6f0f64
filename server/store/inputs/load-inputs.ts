import { groupBy } from '@/core/group-by'
import { unpackLines } from '@/core/packs/codec'
import type { HookInput } from '@/core/wire/run'
import type { Store } from '../database/database'
import { lookUp } from '../database/expressions'

/** Where a "Run" says that its input is. */
export interface InputAddress {
  packId: number
  packLine: number
}

export interface StoredInput {
  /** Null once it has expired. */
  input: HookInput | null
  masked: boolean
  trimmed: boolean
}

/** The same runs, each with its input where it had the place of it. */
export async function withInputs<Run extends InputAddress>(
  db: Store,
  runs: readonly Run[],
): Promise<(Omit<Run, keyof InputAddress> & StoredInput)[]> {
  const readers = groupBy(runs, (run) => run.packId)
  const packs = await lookUp(db, 'InputPack', 'id', readers.keys(), 'body', 'masked', 'trimmed')
  const inputs = new Map<Run, StoredInput>()
  for (const { id, body, masked, trimmed } of packs) {
    const lines = body ? unpackLines(body) : []
    for (const run of readers.get(id) ?? []) {
      inputs.set(run, { input: JSON.parse(lines[run.packLine] || 'null'), masked, trimmed })
    }
  }
  return runs.map((run) => {
    const { packId: _pack, packLine: _line, ...rest } = run
    return Object.assign(rest, inputs.get(run) as StoredInput)
  })
}
