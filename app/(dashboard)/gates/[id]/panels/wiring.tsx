import type { ReactNode } from 'react'
import type { PanelProps } from './panel'

export async function WiringPanel(_props: PanelProps): Promise<ReactNode> {
  return null
}
