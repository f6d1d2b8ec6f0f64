export interface FalsePositives {
  labelled: number
  wrong: number
  ratio: number | null
  estimate: number | null
  low: number | null
  high: number | null
}
