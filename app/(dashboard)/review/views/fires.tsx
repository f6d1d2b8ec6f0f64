import type { ReactNode } from 'react'
import { GroupList } from '@/components/review/group-list'
import { RandomReview, SuspectReview } from '@/components/review/rounds'
import { Card, NoteCard } from '@/components/ui/card'
import { GROUP_KINDS } from '@/domain/review/label'
import { fireGroups } from '@/server/read/review/fire-groups'
import { countListed } from '@/server/read/runs/runs'
import { onlyFires } from '@/server/store/review/fires'
import { GateEstimate } from '../../_health/gate-estimate'
import type { ViewProps } from '../frame'

const GROUPS_SHOWN = 15

async function Groups({ db, filter, params }: ViewProps): Promise<ReactNode> {
  const all = await fireGroups(db, filter, GROUPS_SHOWN)
  const lists = GROUP_KINDS.map((by) => ({ by, groups: all.filter((group) => group.by === by) }))
  const shown = lists.filter(({ groups }) => groups.length > 0)
  if (shown.length > 0) return shown.map((list) => <GroupList key={list.by} {...list} filter={params} />)
  return <NoteCard>These fires have no tool, command or reason to group them by.</NoteCard>
}

/** One gate's figure, over one of the three ways to label its fires. */
export async function FiresView(props: ViewProps & { view: 'random' | 'groups' | 'suspects' }): Promise<ReactNode> {
  const { db, filter, params, view } = props
  if ((await countListed(db, onlyFires(filter))).listed === 0) {
    return <NoteCard>It did not fire in this range. Try a longer one, or clear a filter.</NoteCard>
  }
  const Cards = view === 'random' ? RandomReview : SuspectReview
  return (
    <>
      <Card>
        <GateEstimate db={db} filter={filter} />
      </Card>
      {view === 'groups' ? <Groups {...props} /> : <Cards key={JSON.stringify(params)} filter={params} />}
    </>
  )
}
