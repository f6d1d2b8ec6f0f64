import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Params } from '@/domain/filter'
import { formatNames, plural } from '@/domain/format'
import { EVERYWHERE, links } from '@/domain/links'
import { type LabelAction, PICKED_WORDS } from '@/domain/review/label'
import { FilterLink } from '../ui/filter-link'
import { FoldedList } from '../ui/folded-list'
import { Time } from '../ui/time'
import { UndoButton } from '../ui/undo-button'
import { LABEL_LOOKS } from './label-looks'

const UNSAID = ['gateId', 'from', 'to', 'verdict']

/** Who gave a label, when, and how the fire was picked. */
export function Provenance({ action: { label, picked, by, at, note } }: { action: LabelAction }): ReactNode {
  return (
    <>
      Labelled {label}, picked {PICKED_WORDS[picked]} · {by} · <Time at={at} />
      {note && ` · “${note}”`}
    </>
  )
}

function describe(filter: Params): string {
  const narrowing = Object.entries(filter).flatMap(([name, value]) => (UNSAID.includes(name) ? [] : `${name} ${value}`))
  return [...narrowing, `${filter.from} to ${filter.to}`].join('; ')
}

function Subject({ action: { filter, fires, runId, subject, gates, undoneAt } }: { action: LabelAction }): ReactNode {
  // Only one fire of an undone action is still known.
  const isUnknown = undoneAt !== null && filter && !(filter.gateId || filter.gate)
  const gate = isUnknown ? 'Any gate' : formatNames(gates)
  if (filter) {
    return (
      <FilterLink href={links.runs({ verdict: 'fires', ...EVERYWHERE, ...filter })} className="quiet-link">
        <span className="font-medium">{gate}</span> {plural(fires, 'fire')}: {describe(filter)}
      </FilterLink>
    )
  }
  if (!runId) return `${plural(fires, 'fire')}, since deleted`
  return (
    <FilterLink href={links.run(runId)} className="quiet-link">
      <span className="font-medium">{gate}</span> {fires > 1 && `${plural(fires, 'fire')}, such as `}
      <span className="font-mono text-xs">{subject}</span>
    </FilterLink>
  )
}

function Row({ action, children }: { action: LabelAction; children: ReactNode }): ReactNode {
  const { Icon, colour } = LABEL_LOOKS[action.label]
  const isUndone = action.undoneAt !== null
  return (
    <li className="flex items-center gap-3 border-t px-5 py-2.5">
      <Icon size={16} aria-hidden className={clsx('shrink-0', isUndone ? 'text-muted' : colour)} />
      <div className="min-w-0 flex-1">
        <div className={clsx('wrap-anywhere line-clamp-3 sm:line-clamp-1', isUndone && 'text-muted line-through')}>
          <Subject action={action} />
        </div>
        <div className="wrap-anywhere text-muted text-xs">
          <Provenance action={action} />
        </div>
      </div>
      {isUndone ? <span className="text-muted text-xs">Undone</span> : children}
    </li>
  )
}

export function LabelLedger({ actions }: { actions: LabelAction[] }): ReactNode {
  return (
    <ul>
      {actions.map((action) => (
        <Row key={action.id} action={action}>
          <UndoButton path={`/api/v1/labels/${action.id}`} />
        </Row>
      ))}
    </ul>
  )
}

export function RulingList({ rulings }: { rulings: LabelAction[] }): ReactNode {
  const items = rulings.map((ruling) => (
    <Row key={ruling.id} action={ruling}>
      <UndoButton path={`/api/v1/rulings/${ruling.id}`}>Withdraw</UndoButton>
    </Row>
  ))
  return <FoldedList list="rulings" items={items} />
}
