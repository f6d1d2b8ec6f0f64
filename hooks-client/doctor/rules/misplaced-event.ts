import { problemRule } from '../rule'

export const misplacedEvent = problemRule('misplaced-event', ({ kind, fatal, detail, event }) => {
  if (kind !== 'misplaced-event' || fatal) return
  return {
    message: `${detail}, so its hooks never run.`,
    fix: `Write {"hooks": {"${event}": [...]}}.`,
  }
})
