import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import type { Mode } from '@/core/shell/mode-line'
import { modeIn } from '@/core/shell/wrapped-command'
import { limitMs } from '@/core/time-limit'
import type { Handler } from './hook-file'

/** The mode that a handler's entry holds, be it a pause that has run out. Null for one that is simply enforced. */
export function modeOf({ entry }: Pick<Handler, 'entry'>): Mode | null {
  return entry.args ? null : modeIn(String(entry.command))
}

/** The same, but null for a pause that has run out. */
export function modeAt(handler: Handler, now: number): Mode | null {
  const mode = modeOf(handler)
  return mode?.name === 'paused' && mode.until <= now ? null : mode
}

/** The gate that a handler belongs to. A candidate belongs to the gate that it may replace. */
export function gateOf(handler: Handler): string {
  const mode = modeOf(handler)
  return mode?.name === 'candidate' ? mode.gate : gateName(maskText(handler.command))
}

/** A hook's time limit, as a mode holds it. */
export function limitOf({ event, options, agent }: Pick<Handler, 'event' | 'options'> & { agent?: string }): number {
  return Math.ceil(limitMs({ event, handler: options, agent }) / 1000)
}
