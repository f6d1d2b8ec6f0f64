import type { ReactNode } from 'react'
import { QueueReview } from '@/components/review/rounds'
import { filterParamsOf, filterParamsSchema } from '@/domain/filter'
import { allGates } from '@/server/store/gates'
import { Welcome } from '../_health/welcome'
import { screen } from '../screen'
import { ReviewFrame, type View, type ViewProps, viewPropsOf } from './frame'
import { BypassesView } from './views/bypasses'
import { FiresView } from './views/fires'
import { GatesView } from './views/gates'
import { LabelsView } from './views/labels'
import { SuggestionsView } from './views/suggestions'

/** The next cards across all guards, over the figures that they fill in. */
function QueueView(props: ViewProps): ReactNode {
  const filter = filterParamsOf(props.params, filterParamsSchema.keyof().options)
  return (
    <>
      <QueueReview key={JSON.stringify(filter)} filter={filter} />
      <GatesView {...props} isUnderQueue />
    </>
  )
}

function chooseView(props: ViewProps, asked?: string): [View, ReactNode] {
  if (asked === 'labels') return [asked, <LabelsView key={asked} {...props} />]
  if (asked === 'suggestions') return [asked, <SuggestionsView key={asked} {...props} />]
  if (asked === 'bypasses') return [asked, <BypassesView key={asked} {...props} />]
  if (!props.gate && asked === 'queue') return [asked, <QueueView key={asked} {...props} />]
  if (!props.gate) return ['gates', <GatesView key="gates" {...props} />]
  const view = asked === 'groups' || asked === 'suspects' ? asked : 'random'
  return [view, <FiresView key={view} {...props} view={view} />]
}

export default screen(async (context) => {
  const props = await viewPropsOf(context)
  const [view, content] = chooseView(props, context.query.view)
  return (
    <>
      <ReviewFrame {...props} view={view} />
      {(await allGates(context.db)).length > 0 ? content : <Welcome />}
    </>
  )
})
