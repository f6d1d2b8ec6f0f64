import type { FindingSource } from './source'

export const sessionFindings: FindingSource = async () => []
