import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import { bypassHeadline, NotedList } from '@/components/notes/noted-list'
import { Card } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { formatCount } from '@/domain/format'
import { links } from '@/domain/links'
import { countNotes } from '@/server/read/notes/count-notes'
import { notedRuns } from '@/server/read/notes/noted-runs'
import type { Scope } from '../screen'

const SHOWN = 5

const KINDS = {
  bypass: { title: 'Bypasses', hint: 'The way out was taken, for these reasons', headline: bypassHeadline },
  gaveUp: { title: 'Gave up', hint: 'It had blocked enough, and let these through', headline: undefined },
}

/** The latest bypasses or give-ups, with a way to all of them. Nothing where there are none. */
export async function NotedCard({ db, filter, kind }: Scope & { kind: keyof typeof KINDS }): Promise<ReactNode> {
  const total = sumBy(await countNotes(db, filter, kind, ['name']), ({ runs }) => runs)
  if (total === 0) return null
  const { title, hint, headline } = KINDS[kind]
  const gateId = filter.gateIds?.[0]
  const href =
    kind === 'bypass' ? links.review({ gateId, view: 'bypasses' }) : links.runs({ gateId, verdict: 'all', note: kind })
  const all = (
    <FilterLink href={href} className="link text-xs">
      See all {formatCount(total)}
    </FilterLink>
  )
  return (
    <Card title={title} hint={hint} action={all} flush>
      <NotedList runs={await notedRuns(db, filter, kind, SHOWN)} headline={headline} />
    </Card>
  )
}
