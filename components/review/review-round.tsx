'use client'

import { sumBy } from 'es-toolkit'
import { Undo2 } from 'lucide-react'
import { type MouseEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { LABELS, type Label } from '@/core/vocabulary'
import { SUGGESTED_EXAMPLES } from '@/domain/flags/flag'
import { formatNames, plural } from '@/domain/format'
import type { ReviewCard } from '@/domain/review/sample'
import { FlagButton } from '../flags/flag-button'
import { Key } from '../ui/code'
import { EmptyState } from '../ui/empty-state'
import { FormError } from '../ui/form-dialog'
import { FireCard } from './fire-card'
import { LABEL_LOOKS } from './label-looks'
import { useKeys } from './use-keys'
import { useRound } from './use-round'

/** A second tap this soon was aimed at the card before. */
const DOUBLE_TAP_MS = 500

interface Props {
  cards: ReviewCard[]
  /** What to add to a card's label so that the server knows how it was picked. */
  howPicked(card: ReviewCard, label: Label): object
  /** Shown above a card, under the buttons. */
  preface?(card: ReviewCard): ReactNode
  onSaved?(): void
  /** Starts another round. */
  onMore(): void
}

/** Fires, one card at a time, by keyboard. */
export function ReviewRound({ cards, howPicked, preface, onSaved, onMore }: Props): ReactNode {
  const { answers, answer, undo, isSaving, error } = useRound(cards, howPicked, onSaved)
  const [note, setNote] = useState('')
  const flag = useRef<HTMLDivElement>(null)
  const round = useRef<HTMLElement>(null)
  const tappedAt = useRef(0)
  const card = cards[answers.length]
  const give = (label: Label): void => {
    answer(label, note)
    setNote('')
  }
  const press = ({ detail }: MouseEvent, label: Label): void => {
    const isPointer = detail > 0
    if (isPointer && Math.abs(Date.now() - tappedAt.current) < DOUBLE_TAP_MS) return
    tappedAt.current = Date.now()
    give(label)
  }
  // Each card opens at its start, however far down the last was read.
  useLayoutEffect(() => {
    if (round.current && round.current.getBoundingClientRect().top < 0) round.current.scrollIntoView()
  }, [card])
  useKeys({
    ...Object.fromEntries(LABELS.map((label) => [label[0], () => give(label)])),
    z: undo,
    f: () => flag.current?.querySelector('button')?.click(),
    m: card || isSaving ? undefined : onMore,
  })
  const given = (label: Label): ReviewCard[] => answers.flatMap((each) => (each.label === label ? each.card : []))
  const flagged = card ?? given('wrong').at(-1) ?? cards.at(-1)
  const wrong = given('wrong').filter(({ run }) => run.gateId === flagged?.run.gateId)
  const examples = wrong.length > 0 ? wrong.slice(-SUGGESTED_EXAMPLES) : card ? [card] : []
  const repeats = sumBy(answers, (each) => each.card.repeats?.fires ?? 0)
  const tally = formatNames(
    LABELS.flatMap((label) => (given(label).length > 0 ? `${given(label).length} ${label}` : [])),
  )
  return (
    <section ref={round} aria-label="Review" aria-busy={isSaving} className="min-w-0 rounded-xl border bg-surface">
      <div className="sticky top-0 z-10 flex flex-wrap items-center gap-2 rounded-t-xl border-b bg-surface px-5 py-3">
        {LABELS.map((label) => {
          const { Icon, name, meaning, colour } = LABEL_LOOKS[label]
          const key = label.charAt(0).toUpperCase()
          return (
            <button
              key={label}
              type="button"
              className="button max-sm:flex-1"
              title={meaning}
              aria-keyshortcuts={key}
              disabled={!card}
              onClick={(event) => press(event, label)}
            >
              <Icon size={14} aria-hidden className={colour} />
              {name} <Key>{key}</Key>
            </button>
          )
        })}
        <input
          aria-label="A note for this label"
          placeholder="Add a note"
          className="field grow basis-40 max-sm:order-last"
          maxLength={2000}
          disabled={!card}
          value={note}
          onChange={({ target }) => setNote(target.value)}
          onKeyDown={({ key, currentTarget }) => ['Enter', 'Escape'].includes(key) && currentTarget.blur()}
        />
        <button type="button" className="button" aria-keyshortcuts="Z" disabled={answers.length === 0} onClick={undo}>
          <Undo2 size={14} aria-hidden /> Undo <Key>Z</Key>
        </button>
        <div ref={flag} className="flex gap-1">
          <FlagButton
            gates={flagged ? [{ id: flagged.run.gateId, name: flagged.run.gate }] : []}
            runIds={examples.map(({ run }) => run.id)}
            shortcut="F"
          />
        </div>
        <p role="status" className="ml-auto min-w-16 text-right text-muted tabular-nums">
          {card ? `${answers.length + 1} of ${cards.length}` : 'Done'}
        </p>
        {error && (
          <div className="order-last basis-full">
            <FormError error={error} />
          </div>
        )}
      </div>
      {card && preface?.(card)}
      {card ? (
        <FireCard key={card.run.id} card={card} />
      ) : (
        <EmptyState title={`${plural(answers.length, 'fire')} reviewed`}>
          <p>
            {tally}.{repeats > 0 && ` That also labelled ${plural(repeats, 'repeat')}.`}
          </p>
          <button type="button" className="button" aria-keyshortcuts="M" disabled={isSaving} onClick={onMore}>
            Review more <Key>M</Key>
          </button>
        </EmptyState>
      )}
    </section>
  )
}
