import type { Gap } from '../findings/rules/coverage-gap'
import type { Wiring } from '../inventory/wiring'
import type { NextStep } from '../next-step'
import type { Caution } from '../review/caution'
import type { BlindSpot } from './blind-spots'
import type { Matrix } from './matrix'
import type { SideDoor } from './side-doors'
import type { Unguarded } from './unguarded'

/** Where nobody is looking. */
export interface Coverage {
  byRepo: Matrix
  byPersona: Matrix
  /** Null while the owner uses only one agent. */
  byAgent: Matrix | null
  /** How many of the repos in view have had their settings read. */
  scanned: number
  /** Whether transcripts say what the agents did. Without that, an empty list of unguarded activity means nothing. */
  hasActivity: boolean
  gaps: (Gap & { command: NextStep | null; caution: Caution | null })[]
  /** The starter gates that are in use, and should not be extended yet. */
  heldBack: string[]
  unguarded: Unguarded[]
  sideDoors: SideDoor[]
  blindSpots: BlindSpot[]
  unwrapped: Wiring[]
  mods: Wiring[]
}
