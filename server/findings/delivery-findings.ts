import type { FindingSource } from './source'

export const deliveryFindings: FindingSource = async () => []
