import { useRef, useState } from 'react'
import type { Label } from '@/core/vocabulary'
import type { LabelReply } from '@/domain/review/label'
import type { ReviewCard } from '@/domain/review/sample'
import { sendJson } from '../ui/use-send'

interface Answer {
  card: ReviewCard
  label: Label
  /** Set once it is saved. */
  actionId?: number
}

export interface Round {
  /** One for each card so far, in order. */
  answers: Answer[]
  answer(label: Label, note: string): void
  undo(): void
  isSaving: boolean
  error: string | null
}

/**
 * Moves through the cards at once, and saves in the background, in the order of the keys. When a save fails,
 * the round goes back to that card, so that nothing looks saved that is not.
 */
export function useRound(
  cards: ReviewCard[],
  howPicked: (card: ReviewCard, label: Label) => object,
  onSaved?: () => void,
): Round {
  const [answers, showAnswers] = useState<Answer[]>([])
  const [saving, setSaving] = useState(0)
  const [error, setError] = useState<string | null>(null)
  // Keys can come faster than renders.
  const live = useRef({ answers, saved: [] as Answer[], queue: Promise.resolve(), failures: 0 }).current

  function step(next: Answer[], save: () => Promise<unknown>): void {
    const { failures } = live
    live.answers = next
    showAnswers(next)
    setError(null)
    setSaving((count) => count + 1)
    live.queue = live.queue
      .then(async () => {
        if (failures !== live.failures) return
        await save()
        live.saved = next
        if (live.answers === next) onSaved?.()
      })
      .catch((failure: Error) => {
        live.failures++
        live.answers = live.saved
        showAnswers(live.saved)
        setError(failure.message)
      })
      .finally(() => setSaving((count) => count - 1))
  }

  function answer(label: Label, note: string): void {
    const card = cards[live.answers.length]
    if (!card) return
    const given: Answer = { card, label }
    step([...live.answers, given], async () => {
      const body = { runIds: [card.run.id], label, note, ...howPicked(card, label) }
      given.actionId = (await sendJson<LabelReply>('/api/v1/labels', body)).id
    })
  }

  function undo(): void {
    const last = live.answers.at(-1)
    if (last) step(live.answers.slice(0, -1), () => sendJson(`/api/v1/labels/${last.actionId}`, {}, 'DELETE'))
  }

  return { answers, answer, undo, isSaving: saving > 0, error }
}
