import type { Story } from '../studio'

export const reviewStories: Record<string, Story> = {}
