import type { InputText } from '@/core/masking/sanitize'
import { LONGEST_HASHED_KEY } from '@/core/memoize'
import type { Store } from '../database/database'
import { insertRows, replacing } from '../database/insert'
import { shortHash } from '../short-hash'
import { packLines } from './codec'

/** A pack's lines must fit the bits of an INTEGER. */
const MOST_LINES = 30
/** Reading one input unpacks them all, and deflate looks back only 32 KB. */
const FULL_CHARS = 64_000

/** A row of "InputPack". */
export type Pack = {
  hash: string
  /** Hex. */
  body: string
  held: number
  masked: boolean
  trimmed: boolean
}

export interface PackedInput {
  pack: Pack
  line: number
}

/** The bit of a pack's `held` that stands for a line. */
export function bitOf(line: number): number {
  return 1 << line
}

function packOf(inputs: InputText[]): Pack {
  const body = packLines(inputs.map(({ json }) => json))
  const { masked, trimmed } = inputs[0] as InputText
  return { hash: shortHash(body), body: body.toString('hex'), held: bitOf(inputs.length) - 1, masked, trimmed }
}

/** Inputs that arrive together are much alike, so packed together they take two thirds of the room and half the time. */
export function packInputs(inputs: readonly InputText[]): PackedInput[] {
  const groups: InputText[][] = []
  const filling = new Map<string, { group: InputText[]; chars: number }>()
  for (const input of new Set(inputs)) {
    // So long an input was not compared with the others. In packs of their own, its copies have one hash and so one row.
    if (input.json.length > LONGEST_HASHED_KEY) {
      groups.push([input])
      continue
    }
    const kind = `${input.masked} ${input.trimmed}`
    let open = filling.get(kind)
    if (!open || open.group.length === MOST_LINES || open.chars + input.json.length > FULL_CHARS) {
      open = { group: [], chars: 0 }
      filling.set(kind, open)
      groups.push(open.group)
    }
    open.group.push(input)
    open.chars += input.json.length
  }
  const addresses = new Map<InputText, PackedInput>()
  for (const group of groups) {
    const pack = packOf(group)
    for (const [line, input] of group.entries()) addresses.set(input, { pack, line })
  }
  return inputs.map((input) => addresses.get(input) as PackedInput)
}

/** Stores each distinct pack once, and gives the ids of all in order. */
export async function storePacks(tx: Store, packs: readonly Pack[]): Promise<number[]> {
  const distinct = new Map(packs.map((pack) => [pack.hash, pack]))
  // A slow gate's run arrives after its neighbours', with the same input. The update also brings back what had expired.
  const rows = await insertRows(tx, 'InputPack', [...distinct.values()], (insert) =>
    insert
      .onConflict((row) => row.column('hash').doUpdateSet(replacing('InputPack', 'body', 'held')))
      .returning(['id', 'hash']),
  )
  const ids = new Map(rows.map(({ id, hash }) => [hash, id]))
  return packs.map(({ hash }) => ids.get(hash) as number)
}
