/** Gates on one event run side by side, so a gate adds only the time by which it outlasts the slowest of the others. */
export interface TimeAdded {
  /** The timed runs that were looked at: the latest, where there are many. */
  runs: number
  /** Whether those are all the timed runs of the range. */
  complete: boolean
  /** How many of them kept the agent waiting longer than any other gate did. */
  slowest: number
  totalMs: number
  meanMs: number
}

/** What all gates together add to a tool call. */
export interface CallDelay {
  /** The timed calls that were looked at: the latest, where there are many. */
  calls: number
  complete: boolean
  meanMs: number
}

/** What the model did between a block and the next prompt. Much of it would have happened without the block. */
export interface AfterBlocks {
  /** The blocks that were looked at: of the latest, those whose session has a transcript. */
  blocks: number
  /** The model's messages. One that follows several blocks counts once. */
  turns: number
  /** Uncached input plus cache reads and writes. */
  inputTokens: number
  outputTokens: number
}

export interface GateCost {
  timeAdded: TimeAdded | null
  afterBlocks: AfterBlocks | null
  injectedChars: number
}
