import type { FindingSource } from './source'

export const inventoryFindings: FindingSource = async () => []
