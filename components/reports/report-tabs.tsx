import type { ReactNode } from 'react'
import { Tabs } from '../ui/tabs'

const TABS = { '/reports': 'Weekly report', '/compare': 'Compare sessions', '/reports/alerts': 'Alerts' }

export function ReportTabs({ current }: { current: keyof typeof TABS }): ReactNode {
  return <Tabs tabs={Object.entries(TABS).map(([href, name]) => ({ name, href, isCurrent: href === current }))} />
}
