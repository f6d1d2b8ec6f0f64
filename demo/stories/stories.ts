import type { Story } from '../studio'
import { allowlist } from './allowlist'
import { blindSpot } from './blind-spot'
import { bypasses } from './bypasses'
import { conversations } from './conversations'
import { decidingLogger } from './deciding-logger'
import { emptyPromise } from './empty-promise'
import { everyday } from './everyday'
import { experiment } from './experiment'
import { gateTests } from './gate-tests'
import { houseRules } from './house-rules'
import { inventory } from './inventory'
import { candidateGate, pausedGate } from './modes'
import { noisyWarning } from './noisy-warning'
import { ownerReview } from './owner-review'
import { pluginGate } from './plugin-gate'
import { postLengthStory } from './post-length'
import { rebuild } from './rebuild'
import { relayTeam } from './relay-team'
import { repeatedCall } from './repeated-call'
import { revert } from './revert'
import { sharedRepo } from './shared-repo'
import { shifts } from './shifts'
import { silentGate } from './silent-gate'
import { silentRefusal } from './silent-refusal'
import { spendCap } from './spend-cap'
import { suggestions } from './suggestions'
import { tightenedGate } from './tightened-gate'
import { weeklyLimit } from './weekly-limit'
import { wrongExitCode } from './wrong-exit-code'

/** A story's name seeds its random numbers. Their `afterwards` run in this order. */
export const STORIES: Record<string, Story> = {
  everyday,
  noisyWarning,
  rebuild,
  wrongExitCode,
  blindSpot,
  silentGate,
  inventory,
  emptyPromise,
  decidingLogger,
  silentRefusal,
  pluginGate,
  conversations,
  postLengthStory,
  bypasses,
  relayTeam,
  houseRules,
  allowlist,
  ownerReview,
  tightenedGate,
  weeklyLimit,
  gateTests,
  experiment,
  shifts,
  revert,
  spendCap,
  sharedRepo,
  repeatedCall,
  suggestions,
  pausedGate,
  candidateGate,
}
