import type { Story } from '../studio'

export const experimentStories: Record<string, Story> = {}
