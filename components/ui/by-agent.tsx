'use client'

import type { ReactNode } from 'react'
import { agentLabel } from '@/core/vocabulary'
import { useDashboard } from './dashboard-context'

/** For a line of facts that dots part. An owner with one agent is told nothing about agents. */
export function AndAgent({ agent }: { agent: string }): ReactNode {
  return useDashboard().agents.length > 1 && ` · ${agentLabel(agent)}`
}
