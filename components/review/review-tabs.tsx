import type { ReactNode } from 'react'
import { href, links, type Query } from '@/domain/links'
import { Tabs } from '../ui/tabs'

const GATE_VIEWS = { random: 'At random', groups: 'Groups', suspects: 'Suspects' }
const FLEET_VIEWS = { gates: 'Gates', queue: 'Queue' }
const SHARED_VIEWS = { suggestions: 'Suggestions', labels: 'Labels', flags: 'Flags', bypasses: 'Bypasses' }

export type View = keyof typeof FLEET_VIEWS | keyof typeof GATE_VIEWS | keyof typeof SHARED_VIEWS

/** The views of the Review screen, for all gates or for the one that `query` names. */
export function ReviewTabs({ current, query }: { current: View; query: Query }): ReactNode {
  const views = Object.entries({ ...(query.gateId ? GATE_VIEWS : FLEET_VIEWS), ...SHARED_VIEWS })
  const tabs = views.map(([view, name], i) => ({
    name,
    href: view === 'flags' ? href('/flags', query) : links.review({ ...query, view: i > 0 ? view : undefined }),
    isCurrent: view === current,
  }))
  return <Tabs tabs={tabs} />
}
