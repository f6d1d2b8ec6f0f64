import type { ReactNode } from 'react'
import { QueueReview } from '@/components/review/rounds'
import { filterParamsOf, filterParamsSchema } from '@/domain/filter'
import type { ViewProps } from '../frame'
import { GatesView } from './gates'

/** The next cards across all guards, over the figures that they fill in. */
export function QueueView(props: ViewProps): ReactNode {
  const filter = filterParamsOf(props.params, filterParamsSchema.keyof().options)
  return (
    <>
      <QueueReview key={JSON.stringify(filter)} filter={filter} />
      <GatesView {...props} isUnderQueue />
    </>
  )
}
