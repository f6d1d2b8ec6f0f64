import type { Story } from '../studio'

export const conversationsStories: Record<string, Story> = {}
