import type { ReactNode } from 'react'
import { BeforeAfter } from '@/components/gates/before-after'
import { ScriptDiff } from '@/components/gates/script-diff'
import { Card, NoteCard } from '@/components/ui/card'
import { Fold } from '@/components/ui/fold'
import { dayOf } from '@/domain/days'
import { formatDay, formatNames, plural } from '@/domain/format'
import { type SharedChange, sharedChanges } from '@/domain/gates/before-after'
import { changesOf, nameOf, versionNames } from '@/domain/gates/deployments'
import { UNKNOWN_VERSION } from '@/domain/gates/stints'
import { effectOf } from '@/server/read/gates/effects'
import { scriptOf } from '@/server/read/gates/scripts'
import type { PanelProps } from './panel'

const UNFOLDED = 3
const MOST = 20

type Props = PanelProps & { change: SharedChange }

async function OneChange({ db, filter, deployments, change }: Props): Promise<ReactNode> {
  const { at, before, after, repos, isRevert } = change
  const names = versionNames(deployments)
  const [oldText, newText] = [await scriptOf(db, before), await scriptOf(db, after)]
  const happened = before === UNKNOWN_VERSION ? 'First observed' : isRevert ? 'Reverted' : 'Changed'
  return (
    <div className="border-t px-5 py-4">
      <h3 className="mb-2 font-medium">
        {happened} on {formatDay(dayOf(at, db.zone))}{' '}
        <span className="font-normal text-muted">in {formatNames(repos)}</span>
      </h3>
      <BeforeAfter
        change={change}
        effect={await effectOf(db, change, deployments, filter)}
        labels={{ before: `Before: ${nameOf(before, names)}`, after: `After: ${nameOf(after, names)}` }}
        zone={db.zone}
      />
      {oldText !== null && newText !== null && <ScriptDiff before={oldText} after={newText} />}
    </div>
  )
}

/** Each change up to the end of the range, newest first. */
export function ChangesPanel(props: PanelProps): ReactNode {
  const { db, filter, deployments } = props
  const inView = changesOf(deployments).filter(
    ({ repo, at }) => repo === (filter.repo ?? repo) && dayOf(at, db.zone) <= filter.to,
  )
  const rows = sharedChanges(inView)
    .toReversed()
    .slice(0, MOST)
    .map((change, i) => <OneChange key={i} {...props} change={change} />)
  if (rows.length === 0) return <NoteCard>It had not changed here by the end of this range.</NoteCard>
  return (
    <Card title="Before and after" hint="Each side for as long as it ran, in the repos that made the change" flush>
      {rows.slice(0, UNFOLDED)}
      {rows.length > UNFOLDED && (
        <Fold summary={plural(rows.length - UNFOLDED, 'earlier change')} className="border-t px-5 py-3">
          <div className="-mx-5 mt-3">{rows.slice(UNFOLDED)}</div>
        </Fold>
      )}
    </Card>
  )
}
