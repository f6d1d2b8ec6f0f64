import type { StarterHandler } from '@/core/starter-gates'
import { withValue } from '@/hooks-client/settings/edit-json'

/** The text of a settings file with one more handler. */
export function withHandler(text: string, { event, matcher, timeout }: StarterHandler, command: string): string {
  const group = { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout }] }
  return withValue(text, ['hooks', event, -1], group)
}
