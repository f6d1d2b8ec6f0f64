import type { Story } from '../studio'

export const gateTestsStories: Record<string, Story> = {}
