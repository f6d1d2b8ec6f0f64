import sql from 'sql-template-tag'
import { groupBy } from '@/hooks-client/protocol/group-by'
import type { HookInput } from '@/hooks-client/protocol/run'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { unpackLines } from './codec'

/** Where a "Run" says that its input is. */
export interface InputPlace {
  packId: number
  packLine: number
}

export interface StoredInput {
  /** Null once it has expired. */
  input: HookInput | null
  masked: boolean
  trimmed: boolean
}

type PackRow = Omit<StoredInput, 'input'> & { id: number; body: Uint8Array | null }

/** The same runs, each with its input where it had the place of it. */
export async function withInputs<Row extends InputPlace>(
  db: Store,
  runs: readonly Row[],
): Promise<(Omit<Row, keyof InputPlace> & StoredInput)[]> {
  const readers = groupBy(runs, (run) => run.packId)
  const packs = await db.rows<PackRow>(sql`
    SELECT "id", "body", "masked", "trimmed" FROM "InputPack" WHERE "id" IN ${listOf(db, [...readers.keys()])}`)
  const inputs = new Map<Row, StoredInput>()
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
