'use client'

import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/ui/empty-state'

export default function ScreenError(): ReactNode {
  return (
    <DeadEnd title="This screen could not be shown">
      <p>The terminal that runs Gatewatch has the cause. Runs are still being recorded.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </DeadEnd>
  )
}
