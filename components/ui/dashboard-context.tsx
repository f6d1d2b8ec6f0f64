'use client'

import { createContext, type ReactNode, use } from 'react'
import { agentLabel } from '@/core/vocabulary'
import type { Day } from '@/domain/days'

export interface Dashboard {
  zone: string
  today: Day
  repos: string[]
  personas: string[]
  agents: string[]
}

const DashboardContext = createContext<Dashboard>({ zone: 'UTC', today: 0, repos: [], personas: [], agents: [] })

export function DashboardProvider({ value, children }: { value: Dashboard; children: ReactNode }): ReactNode {
  return <DashboardContext value={value}>{children}</DashboardContext>
}

export function useDashboard(): Dashboard {
  return use(DashboardContext)
}

/** For a line of facts that dots part. An owner with one agent is told nothing about agents. */
export function AndAgent({ agent }: { agent: string }): ReactNode {
  return useDashboard().agents.length > 1 && ` · ${agentLabel(agent)}`
}
