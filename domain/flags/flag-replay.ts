import { FLIP_KINDS, losesCatch } from '@/core/wire/replay'
import type { Replay } from '../run'

/** Each test outweighs those after it. */
const SIGNS_OF_A_PROOF: ((replay: Replay) => boolean)[] = [
  ({ rough }) => !rough,
  ({ exact }) => FLIP_KINDS.some((kind) => exact.flips[kind] > 0),
  (replay) => !losesCatch(replay),
]

/**
 * Of replays given newest first, the one that says most about a fix, so that a quick try does not displace it.
 * A later result of the same candidate does, good or bad.
 */
export function leadingReplay(replays: readonly Replay[]): Replay | undefined {
  const standing = replays.filter(({ candidate, rough }, at) =>
    replays.slice(0, at).every((later) => later.candidate !== candidate || (later.rough && !rough)),
  )
  return SIGNS_OF_A_PROOF.reduce((left, holds) => (left.some(holds) ? left.filter(holds) : left), standing)[0]
}
