'use client'

import type { ReactNode } from 'react'
import { agentLabel } from '@/core/vocabulary'
import { useDashboard } from './dashboard-context'

/** An owner with one agent is told nothing about agents. */
function AmongAgents({ children }: { children: ReactNode }): ReactNode {
  return useDashboard().agents.length > 1 && children
}

/** For a line of facts that dots part. */
export function AndAgent({ agent }: { agent: string }): ReactNode {
  return <AmongAgents> · {agentLabel(agent)}</AmongAgents>
}
