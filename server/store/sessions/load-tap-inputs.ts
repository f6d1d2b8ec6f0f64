import { agent } from '@/core/agents'
import { excerpt } from '@/core/masking/transcript-excerpt'
import { entrySchema } from '@/core/wire/transcript'
import type { Step } from '@/domain/sessions/step'
import type { Store } from '../database/database'
import { lookUp } from '../database/expressions'
import { withInputs } from '../inputs/load-inputs'

/** Fills in what the hooks read, for those of `steps` that only taps saw. */
export async function loadTapInputs(db: Store, steps: readonly Step[]): Promise<void> {
  const wanting = new Map(
    steps.filter(({ fromTranscript, input }) => !fromTranscript && !input).map((step) => [step.id, step]),
  )
  const runs = await lookUp(db, 'Run', 'id', wanting.keys(), 'packId', 'packLine')
  for (const { id, input: read } of await withInputs(db, runs)) {
    if (!read) continue
    const step = wanting.get(id) as Step
    const { toolInput, said } = agent.readInput(read)
    const input = step.kind === 'call' ? entrySchema.shape.input.safeParse(toolInput).data : undefined
    const text = step.kind === 'prompt' || step.kind === 'reply' ? (said ?? '') : input ? '' : step.text
    const short = excerpt({ kind: 'prompt', text, input })
    Object.assign(step, { text: short.text, input: short.input ?? null })
  }
}
