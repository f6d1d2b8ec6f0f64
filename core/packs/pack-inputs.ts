import type { InputText } from '../masking/sanitize'
import { LONGEST_HASHED_KEY } from '../memoize'
import { packLines } from './codec'

/** A pack's lines must fit the bits of an INTEGER. */
export const MOST_LINES = 30
/** Reading one input unpacks them all, and deflate looks back only 32 KB. */
export const FULL_CHARS = 64_000

/** Inputs deflated together, one to a line. */
export interface Pack {
  body: Buffer
  lines: number
  masked: boolean
  trimmed: boolean
}

export interface PackedInput {
  pack: Pack
  line: number
}

function packOf(inputs: InputText[]): Pack {
  const { masked, trimmed } = inputs[0] as InputText
  return { body: packLines(inputs.map(({ json }) => json)), lines: inputs.length, masked, trimmed }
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
