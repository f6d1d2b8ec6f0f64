import type { ReactNode } from 'react'
import type { PanelProps } from './panel'

export async function ActionsPanel(_props: PanelProps): Promise<ReactNode> {
  return null
}
