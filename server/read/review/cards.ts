import { clip } from '@/core/clip'
import { attemptOf } from '@/domain/attempt'
import { pointedWords } from '@/domain/review/pointed-words'
import type { CardStep, ReviewCard } from '@/domain/review/sample'
import { summaryOf } from '@/domain/sessions/describe'
import type { Step } from '@/domain/sessions/step'
import type { Store } from '@/server/store/database/database'
import { turnsAround } from '../sessions/turns-around'

const TURN_CHARS = 400

function turnsOf(steps: readonly Step[]): CardStep[] {
  return steps.flatMap((step) => {
    const speakers = { prompt: step.agentId ? 'Brief' : 'Prompt', reply: 'Agent', call: step.tool }
    const who = speakers[step.kind as keyof typeof speakers]
    return who ? { who, text: clip(summaryOf(step), TURN_CHARS), isCall: step.kind === 'call' } : []
  })
}

export type CardFire = Pick<ReviewCard, 'run' | 'signs' | 'sampleId' | 'repeats'>

export async function cardsOf(db: Store, fires: readonly CardFire[]): Promise<ReviewCard[]> {
  const cards: ReviewCard[] = []
  for (const fire of fires) {
    const { before, after } = await turnsAround(db, fire.run.id)
    const attempt = fire.run.input && attemptOf(fire.run.input)
    cards.push({
      ...fire,
      attempt,
      pointedWords: attempt ? pointedWords(attempt, fire.run.reason ?? '') : [],
      before: turnsOf(before),
      after: turnsOf(after),
    })
  }
  return cards
}
