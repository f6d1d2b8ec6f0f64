/** One kind of call that a gate asked about. */
export interface Ask {
  tool: string
  shape: string | null
  asks: number
  ran: number
  /** Asks whose outcome nothing recorded. */
  unknown: number
}

const ENOUGH_ASKS = 5
const NEARLY_ALWAYS = 0.9

/** Without a transcript only the calls that ran leave a trace, so an unknown outcome counts against it. */
export function isAllowlistCandidate({ asks, ran }: Ask): boolean {
  return asks >= ENOUGH_ASKS && ran >= NEARLY_ALWAYS * asks
}
