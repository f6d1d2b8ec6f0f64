import type { Gap } from '../findings/inventory/coverage-gap'
import type { BlindSpot } from './blind-spots'
import type { Matrix } from './matrix'
import type { SideDoor } from './side-doors'
import type { Unguarded } from './unguarded'
import type { Wiring } from './wiring'

/** Where nobody is looking. */
export interface Coverage {
  byRepo: Matrix
  byPersona: Matrix
  /** How many of the repos in view have had their settings read. */
  scanned: number
  /** Whether transcripts say what the agents did. Without that, an empty list of unguarded activity means nothing. */
  hasActivity: boolean
  gaps: Gap[]
  unguarded: Unguarded[]
  sideDoors: SideDoor[]
  blindSpots: BlindSpot[]
  unwrapped: Wiring[]
}
