'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import type { Label } from '@/core/vocabulary'
import type { Params } from '@/domain/filter'
import { formatNames, plural } from '@/domain/format'
import { href } from '@/domain/links'
import type { QueueReply, ReviewCard, SuspectsReply } from '@/domain/review/sample'
import { Card, NoteCard } from '../ui/card'
import { Key } from '../ui/code'
import { Choice, FormError } from '../ui/form-dialog'
import { sendJson } from '../ui/use-send'
import { ReviewRound } from './review-round'
import { useKeys } from './use-keys'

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
    sendJson<Reply>(path, json && JSON.parse(json), json ? 'POST' : 'GET', false).then(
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

interface ReviewProps {
  filter: Params
}

/** Whose card it is, and how many fires its label goes to. */
function CardHeading({ card: { run, repeats }, children }: { card: ReviewCard; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1.5 border-b px-5 py-2 text-muted text-xs">
      <p className="wrap-anywhere min-w-0">
        <span className="mr-2 font-semibold text-ink text-sm">{run.gate}</span>{' '}
        {repeats?.fires
          ? `One label judges ${plural(repeats.fires + 1, 'fire')} with this same call and answer, in ${formatNames(repeats.repos)}.`
          : 'The label judges this one fire.'}
      </p>
      {repeats && children}
    </div>
  )
}

/** Rounds of cards in random order. `whenDone` stands in where none is left. */
function SampledRounds({ path, filter, whenDone }: ReviewProps & { path: string; whenDone: string }): ReactNode {
  const router = useRouter()
  const { reply, error, reload } = useLoad<QueueReply>(path, { filter })
  const [stands, setStands] = useState(false)
  useKeys({ s: () => setStands(!stands) })
  if (!reply) return <RoundPending error={error} onRetry={reload} />
  if (reply.cards.length === 0) return <NoteCard>{whenDone}</NoteCard>
  const howPicked = ({ sampleId, repeats }: ReviewCard, label: Label): object => ({
    sampleId,
    repeats: repeats && (stands && label !== 'unsure' ? 'all' : 'sampled'),
  })
  const preface = (card: ReviewCard): ReactNode => (
    <CardHeading card={card}>
      <Choice checked={stands} aria-keyshortcuts="S" onChange={() => setStands(!stands)}>
        Let right or wrong stand for later repeats <Key>S</Key>
      </Choice>
    </CardHeading>
  )
  return (
    <ReviewRound cards={reply.cards} howPicked={howPicked} preface={preface} onSaved={router.refresh} onMore={reload} />
  )
}

export function QueueReview({ filter }: ReviewProps): ReactNode {
  return (
    <SampledRounds path="/api/v1/queue" filter={filter} whenDone="No guard has a fire left to label in this range." />
  )
}

export function RandomReview({ filter }: ReviewProps): ReactNode {
  const [repeats, setRepeats] = useState(true)
  return (
    <>
      <SampledRounds
        key={String(repeats)}
        path={`/api/v1/samples?repeats=${repeats}`}
        filter={filter}
        whenDone="Every fire in this range has a label."
      />
      <div className="px-5 text-muted text-xs">
        <Choice checked={!repeats} onChange={() => setRepeats(!repeats)}>
          Judge each repeat by itself, as where the same call can be right one time and wrong the next
        </Choice>
      </div>
    </>
  )
}

export function SuspectReview({ filter }: ReviewProps): ReactNode {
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
      <ReviewRound cards={cards} howPicked={howPicked} onMore={reload} />
    </>
  )
}
