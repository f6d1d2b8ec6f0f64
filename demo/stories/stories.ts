import type { Story } from '../studio'
import { conversationsStories } from './conversations'
import { everyday } from './everyday'
import { experimentStories } from './experiment'
import { gateTestsStories } from './gate-tests'
import { inventoryStories } from './inventory'
import { noisyWarning } from './noisy-warning'
import { rebuild } from './rebuild'
import { reviewStories } from './review'
import { wrongExitCode } from './wrong-exit-code'

/** A story's name seeds its random numbers. Their `afterwards` run in this order. */
export const STORIES: Record<string, Story> = {
  everyday,
  noisyWarning,
  rebuild,
  wrongExitCode,
  ...inventoryStories,
  ...conversationsStories,
  ...reviewStories,
  ...gateTestsStories,
  ...experimentStories,
}
