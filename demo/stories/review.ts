import type { Story } from '../studio'
import { allowlist } from './allowlist'
import { bypasses } from './bypasses'
import { houseRules } from './house-rules'
import { ownerReview } from './owner-review'
import { postLengthStory } from './post-length'
import { relayTeam } from './relay-team'

export const reviewStories: Record<string, Story> = {
  postLengthStory,
  bypasses,
  relayTeam,
  houseRules,
  allowlist,
  ownerReview,
}
