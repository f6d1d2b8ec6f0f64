import type { ReactNode } from 'react'
import { LabelLedger, RulingList } from '@/components/review/label-ledger'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { Pager } from '@/components/ui/pager'
import { links } from '@/domain/links'
import { parseId } from '@/server/edges/http/path-id'
import { listLabelActions, listRulings } from '@/server/read/review/label-actions'
import { GateEstimate } from '../../_health/gate-estimate'
import type { ViewProps } from '../frame'

const PAGE_ACTIONS = 50

export async function LabelsView({ db, gate, filter, params, cursor }: ViewProps): Promise<ReactNode> {
  const before = parseId(cursor ?? '') ?? undefined
  const actions = await listLabelActions(db, { gateId: gate?.id, before, limit: PAGE_ACTIONS + 1 })
  const next = actions.length > PAGE_ACTIONS ? String(actions[PAGE_ACTIONS - 1]?.id) : null
  const rulings = cursor ? [] : await listRulings(db, gate?.id)
  return (
    <>
      {gate && (
        <Card>
          <GateEstimate db={db} filter={filter} />
        </Card>
      )}
      {rulings.length > 0 && (
        <Card
          title="Standing for later fires"
          hint="Each labels a new fire that has the same call and reason. Withdrawing one keeps the labels that it has given."
          flush
        >
          <RulingList rulings={rulings} />
        </Card>
      )}
      <Card
        title="Labels"
        hint="Every one that was given, newest first, whatever the filters"
        action={actions.length > 0 && <ExportMenu table="labels" />}
        flush
      >
        <LabelLedger actions={actions.slice(0, PAGE_ACTIONS)} />
        {actions.length === 0 && (
          <CardNote>
            None yet.{' '}
            <FilterLink href={links.review(params)} className="link">
              Review some fires at random
            </FilterLink>{' '}
            to get a first estimate.
          </CardNote>
        )}
        <Pager path="/review" query={{ ...params, view: 'labels', cursor }} next={next} />
      </Card>
    </>
  )
}
