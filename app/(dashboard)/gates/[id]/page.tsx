import { notFound } from 'next/navigation'
import { GateHealth } from '@/components/gates/gate-health'
import { FilterBar } from '@/components/shell/filter-bar'
import { PageHeader } from '@/components/shell/page-header'
import { Tabs } from '@/components/ui/tabs'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { healthOf } from '@/domain/findings/gate-health'
import { links } from '@/domain/links'
import { healthInMode } from '@/domain/modes/health'
import { parseId } from '@/server/edges/http/path-id'
import { listFindings } from '@/server/read/findings/list-findings'
import { listDeployments } from '@/server/read/gates/deployments'
import { listGates } from '@/server/read/gates/list-gates'
import { listPeriods } from '@/server/read/modes/periods'
import { screen } from '../../screen'
import { ActionsPanel } from './panels/actions'
import type { PanelProps } from './panels/panel'
import { SUMMARY, viewsOf } from './views'

export default screen<{ id: string }>(async ({ db, path, query, filter: screenFilter, now }) => {
  const gateId = parseId(path.id) ?? notFound()
  const filter: PanelProps['filter'] = { ...screenFilter, gateIds: [gateId] }
  const gate = (await listGates(db, filter))[0] ?? notFound()
  const deployments = await listDeployments(db, { gateId })
  const findings = await listFindings(db, screenFilter, now, gateId)
  const health = healthInMode(healthOf(gate, findings.open, findings.dismissed), await listPeriods(db, filter), now)
  const panel = { db, gate, filter, now, deployments, findings }
  const views = await viewsOf(panel)
  const current = views.find(({ view }) => view === query.view) ?? SUMMARY

  const subtitle = (
    <>
      <div className="flex flex-wrap items-center gap-x-1">
        {gate.archived ? 'archived' : <GateHealth health={health} />} · {gate.event} · {gate.role}
      </div>
      {gate.description && <p className="mt-1">{gate.description}</p>}
    </>
  )
  const controls = (
    <div className="flex flex-wrap gap-2 max-sm:w-full">
      {gate.name !== UNATTRIBUTED && <ActionsPanel {...panel} />}
      <FilterBar />
    </div>
  )
  const tabs = views.map(({ name, view }) => ({
    name,
    href: links.gate(gateId, { view }),
    isCurrent: view === current.view,
  }))
  return (
    <>
      <PageHeader title={gate.name} subtitle={subtitle} controls={controls} />
      <Tabs tabs={tabs} />
      {current.panels.map((Panel, i) => (
        <Panel key={`${current.name} ${i}`} {...panel} />
      ))}
    </>
  )
})
