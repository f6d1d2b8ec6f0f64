import type { ReactNode } from 'react'
import { formatCount } from '@/domain/format'
import { Card, type CardProps } from './card'
import { Fold, foldAt } from './fold'
import { ListPager } from './list-controls'
import { pageOf, screenQuery } from './list-page'

const PAGE_ITEMS = 20

interface Props {
  /** Tells it from the screen's other lists, in the address. */
  list: string
  items: ReactNode[]
}

type FoldedProps = Props & { shown?: number }

/** Items of a flush card's list that are folded away, a page at a time. */
export function PagedFold({ list, items, summary }: Props & { summary: string }): ReactNode {
  if (items.length === 0) return null
  const { rows, state } = pageOf(list, items, { size: PAGE_ITEMS })
  return (
    <Fold summary={summary} open={screenQuery().list === list} flush>
      <ul>{rows}</ul>
      {items.length > PAGE_ITEMS && <ListPager state={state} />}
    </Fold>
  )
}

/** The first few items of a flush card's list, with the rest folded away. */
export function FoldedList({ list, items, shown = 6 }: FoldedProps): ReactNode {
  const cut = foldAt(items.length, shown)
  return (
    <>
      <ul>{items.slice(0, cut)}</ul>
      <PagedFold list={list} items={items.slice(cut)} summary={`${formatCount(items.length - cut)} more`} />
    </>
  )
}

/** A card that holds only such a list. Nothing where there are no items. */
export function ListCard({ list, items, shown, ...card }: FoldedProps & Omit<CardProps, 'children'>): ReactNode {
  if (items.length === 0) return null
  return (
    <Card {...card} flush>
      <FoldedList list={list} items={items} shown={shown} />
    </Card>
  )
}
