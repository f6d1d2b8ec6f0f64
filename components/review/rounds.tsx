'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import type { Params } from '@/domain/filter'
import { plural } from '@/domain/format'
import { href } from '@/domain/links'
import type { ReviewCard, SampleReply, SuspectsReply } from '@/domain/review/sample'
import { Card, NoteCard } from '../ui/card'
import { FormError } from '../ui/form-dialog'
import { sendJson } from '../ui/use-send'
import { ReviewRound } from './review-round'

interface Loaded<Reply> {
  /** Null while it loads. */
  reply: Reply | null
  error: string | null
  reload(): void
}

/** Fetches a round's cards once. They must not change under the owner's hands as the rest of the screen refreshes. */
function useLoad<Reply>(path: string, body?: object): Loaded<Reply> {
  const [state, setState] = useState<Omit<Loaded<Reply>, 'reload'>>({ reply: null, error: null })
  const isWanted = !state.reply && !state.error
  const json = JSON.stringify(body)
  useEffect(() => {
    if (!isWanted) return
    sendJson<Reply>(path, json && JSON.parse(json), json ? 'POST' : 'GET').then(
      (reply) => setState({ reply, error: null }),
      (failure: Error) => setState({ reply: null, error: failure.message }),
    )
  }, [path, json, isWanted])
  return { ...state, reload: () => setState({ reply: null, error: null }) }
}

function RoundPending({ error, onRetry }: { error: string | null; onRetry(): void }): ReactNode {
  return (
    <Card>
      <div className="flex min-h-72 flex-col items-center justify-center gap-3 text-muted">
        <FormError error={error} />
        {error ? (
          <button type="button" className="button" onClick={onRetry}>
            Try again
          </button>
        ) : (
          'Picking the fires…'
        )}
      </div>
    </Card>
  )
}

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
