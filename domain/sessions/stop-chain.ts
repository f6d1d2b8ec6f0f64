/** The blocks that one Stop gate gave one agent between two human prompts. */
export interface StopChain {
  gateId: number
  gate: string
  session: string
  repo: string
  /** One of its blocks. */
  runId: string
  blocks: number
  /** How many different reasons it gave. */
  reasons: number
  /** The time of its last block. */
  at: number
  /** The gate ended the chain by itself, and noted so. */
  gaveUp: boolean
}
