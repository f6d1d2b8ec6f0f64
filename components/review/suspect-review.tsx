'use client'

import type { ReactNode } from 'react'
import { plural } from '@/domain/format'
import { href } from '@/domain/links'
import type { ReviewCard, SuspectsReply } from '@/domain/review/sample'
import { NoteCard } from '../ui/card'
import type { ReviewProps } from './random-review'
import { ReviewRound } from './review-round'
import { RoundPending } from './round-pending'
import { useLoad } from './use-load'

export function SuspectReview({ gate, filter }: ReviewProps): ReactNode {
  const { reply, error, reload } = useLoad<SuspectsReply>(href('/api/v1/suspects', filter))
  if (!reply) return <RoundPending error={error} onRetry={reload} />
  const { cards, order, examined } = reply
  const found = `${order.length > 0 ? plural(order.length, 'suspect') : 'No suspects'} among the latest ${plural(examined, 'fire')}.`
  if (cards.length === 0) {
    return (
      <NoteCard>
        {found} {order.length > 0 && 'None is left to label.'}
      </NoteCard>
    )
  }
  const howPicked = ({ run }: ReviewCard): object => ({ suspectsBefore: order.slice(0, order.indexOf(run.id)) })
  return (
    <>
      <p className="text-muted">{found} A suspect counts as wrong only once you label it so.</p>
      <ReviewRound gate={gate} cards={cards} howPicked={howPicked} onMore={reload} />
    </>
  )
}
