'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import type { Params } from '@/domain/filter'
import type { SampleReply } from '@/domain/review/sample'
import { NoteCard } from '../ui/card'
import { ReviewRound } from './review-round'
import { RoundPending } from './round-pending'
import { useLoad } from './use-load'

export interface ReviewProps {
  gate: { id: number; name: string }
  filter: Params
}

export function RandomReview({ gate, filter }: ReviewProps): ReactNode {
  const router = useRouter()
  const { reply, error, reload } = useLoad<SampleReply>('/api/v1/samples', { filter })
  if (!reply) return <RoundPending error={error} onRetry={reload} />
  if (reply.cards.length === 0) {
    return <NoteCard>Every fire in this range has a label.</NoteCard>
  }
  return (
    <ReviewRound
      gate={gate}
      cards={reply.cards}
      howPicked={() => ({ sampleId: reply.id })}
      onSaved={router.refresh}
      onMore={reload}
    />
  )
}
