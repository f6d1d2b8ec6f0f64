import type { Story } from '../studio'

export const inventoryStories: Record<string, Story> = {}
