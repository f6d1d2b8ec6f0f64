import { sumBy } from 'es-toolkit'
import { MASKING_EDITION } from '@/core/masking/edition'
import { MAX_VALUE_CHARACTERS } from '@/core/masking/sanitize-value'
import { inflatePack } from '@/core/packs/codec'
import { FULL_CHARS, MOST_LINES, type Pack, type PackedInput } from '@/core/packs/pack-inputs'
import type { PackedBatch } from '@/core/packs/packed-runs'
import { UserError } from '@/core/user-error'
import { MAX_BODY_BYTES } from '@/core/wire/run'
import { tooLarge } from './body'
import { JsonGauge } from './json-gauge'

interface OpenPack {
  pack: Pack
  lines: string[]
  inputs: unknown[]
  /** The lines that some run has named. */
  named: Set<number>
}

export interface UnpackedRuns {
  /** As `POST /api/v1/runs` takes them, and as yet unchecked. */
  runs: unknown[]
  /** Where each run's input is. Null where the packs cannot be stored as they are. */
  packed: PackedInput[] | null
}

function orRefuse<Result>(index: number, unpack: () => Result): Result {
  try {
    return unpack()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge()
    throw new UserError(`packs.${index}: expected deflated lines of JSON: ${(error as Error).message}`)
  }
}

/** Unpacked, a body is held to the limits of any other. */
function openPacks(sent: PackedBatch['packs']): OpenPack[] {
  const gauge = new JsonGauge()
  let room = MAX_BODY_BYTES
  return sent.map(({ body: base64, masked, trimmed }, index) => {
    const body = Buffer.from(base64, 'base64')
    const bytes = orRefuse(index, () => inflatePack(body, Math.max(1, room)))
    room -= bytes.length
    gauge.read(bytes)
    const lines = bytes.toString().split('\n', MOST_LINES + 1)
    if (lines.length > MOST_LINES) throw new UserError(`packs.${index}: a pack holds at most ${MOST_LINES} lines`)
    const inputs = orRefuse(index, () => lines.map((line) => JSON.parse(line)))
    return { pack: { body, lines: lines.length, masked, trimmed }, lines, inputs, named: new Set() }
  })
}

/** A line that no run names would be stored unread. */
function isStorable({ lines, named }: OpenPack): boolean {
  const chars = sumBy(lines, (line) => line.length)
  return named.size === lines.length && chars <= (lines.length > 1 ? FULL_CHARS : MAX_VALUE_CHARACTERS)
}

/** Gives each run its input back. One whose input is not there is left without, and so is rejected by itself. */
export function unpackRuns({ masking, packs, runs }: PackedBatch): UnpackedRuns {
  const opened = openPacks(packs)
  const packed: PackedInput[] = []
  let chars = 0
  for (const run of runs as ({ input?: unknown } | null)[]) {
    if (!Array.isArray(run?.input)) continue
    const [index, line] = run.input
    const open = Number.isInteger(index) && Number.isInteger(line) ? opened[index] : undefined
    const text = open?.lines[line]
    if (!open || text === undefined) continue
    // Runs may share a line, and each may have to be masked by itself.
    chars += text.length
    if (chars > MAX_BODY_BYTES) throw tooLarge()
    open.named.add(line)
    run.input = open.inputs[line]
    packed.push({ pack: open.pack, line })
  }
  const isReady = masking === MASKING_EDITION && packed.length === runs.length && opened.every(isStorable)
  return { runs, packed: isReady ? packed : null }
}
