import type { FindingSource } from './source'

export const reviewFindings: FindingSource = async () => []
