import type { ReactNode } from 'react'
import type { PanelProps } from './panel'

export async function CostPanel(_props: PanelProps): Promise<ReactNode> {
  return null
}
