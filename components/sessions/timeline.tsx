import { sumBy, uniq } from 'es-toolkit'
import { ChevronRight, Repeat, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatNames, formatTimes, plural } from '@/domain/format'
import type { Step } from '@/domain/sessions/step'
import type { ChainEnding, TimelineItem } from '@/domain/sessions/timeline'
import type { TimelineContext } from './gate-act'
import { Clock, describePasses, ROW, StepRow } from './step-row'

const ENDINGS: Record<NonNullable<ChainEnding>, string> = {
  passed: 'then passed',
  'gate-gave-up': 'then the gate gave up',
  overridden: 'then Claude Code overrode the last',
}

interface Props {
  items: TimelineItem[]
  context: TimelineContext
}

export function Timeline({ items, context }: Props): ReactNode {
  return (
    <ol>
      {items.map((item) => {
        if (item.type === 'step') return <StepRow key={item.step.id} step={item.step} context={context} />
        if (item.type === 'quiet') return <Quiet key={item.steps[0]?.id} steps={item.steps} context={context} />
        return <Group key={`${item.type} ${item.id}`} group={item} context={context} />
      })}
    </ol>
  )
}

function Quiet({ steps, context }: { steps: Step[]; context: TimelineContext }): ReactNode {
  const calls = steps.filter(({ kind }) => kind === 'call')
  const tools = uniq(calls.map(({ tool }) => tool ?? ''))
  const recorded = sumBy(steps, ({ runs }) => runs.length)
  const estimated = sumBy(steps, ({ estimatedGateIds }) => estimatedGateIds.length)
  return (
    <li>
      <details className="group/quiet">
        <summary className={`${ROW} list-none text-muted hover:text-ink`}>
          <Clock at={steps[0]?.at ?? 0} zone={context.zone} />
          <ChevronRight size={15} aria-hidden className="mt-0.5 group-open/quiet:rotate-90" />
          <span className="flex justify-between gap-x-4 max-sm:flex-col">
            <span className="wrap-anywhere">
              {calls.length > 0
                ? `${plural(calls.length, 'tool call')}: ${formatNames(tools)}`
                : plural(steps.length, 'event')}
            </span>
            <span className="shrink-0 text-xs tabular-nums leading-5">
              {recorded + estimated > 0 ? describePasses(recorded, estimated) : 'no gate seen'}
            </span>
          </span>
        </summary>
        <ol>
          {steps.map((step) => (
            <StepRow key={step.id} step={step} context={context} />
          ))}
        </ol>
      </details>
    </li>
  )
}

function holdsRun(item: TimelineItem, runId: string | undefined): boolean {
  if ('items' in item) return item.items.some((inner) => holdsRun(inner, runId))
  return item.type === 'step' && item.step.runs.some(({ id }) => id === runId)
}

type GroupItem = Extract<TimelineItem, { items: unknown }>

function Group({ group, context }: { group: GroupItem; context: TimelineContext }): ReactNode {
  const isChain = group.type === 'chain'
  const Icon = isChain ? Repeat : Users
  const facts = isChain
    ? `blocked ${formatTimes(group.blocks)} by ${formatNames(group.gates)}${group.ending ? `, ${ENDINGS[group.ending]}` : ''}`
    : [group.agentType, plural(group.steps, 'step')].filter(Boolean).join(' · ')
  return (
    <li className="mx-2 my-2 overflow-hidden rounded-lg border">
      <details
        open={isChain || group.notable > 0 || holdsRun(group, context.soughtRun)}
        className="[&[open]>summary>svg:last-child]:rotate-90"
      >
        <summary className="flex list-none items-start gap-2 bg-sunken/60 px-3 py-2 -outline-offset-2">
          <Icon size={15} aria-hidden className="mt-0.5 shrink-0 text-muted" />
          <span className="wrap-anywhere flex-1">
            <span className="mr-2 font-medium">{isChain ? 'Stop chain' : 'Subagent'}</span>{' '}
            <span className="text-muted">{facts}</span>
          </span>
          <ChevronRight size={15} aria-hidden className="mt-0.5 shrink-0 text-muted" />
        </summary>
        <div className="-mx-2.25 py-1">
          <Timeline items={group.items} context={context} />
        </div>
      </details>
    </li>
  )
}
