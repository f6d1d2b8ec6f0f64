import type { ReactNode } from 'react'
import type { PlaceKind } from '@/components/tables/place-table'
import type { ScreenContext } from '../screen'

export async function PlaceExtras(_props: ScreenContext & { kind: PlaceKind }): Promise<ReactNode> {
  return null
}
