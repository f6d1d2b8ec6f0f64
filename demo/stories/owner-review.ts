import { groupBy } from '@/core/group-by'
import type { GateFigures } from '@/domain/gates/gate'
import type { SampleReply } from '@/domain/review/sample'
import type { RunSummary } from '@/domain/run'
import { MADE_UP, type Story, type Studio } from '../studio'

/** Reviews fires in the random order, as the owner would. */
async function review(
  { api }: Studio,
  filter: object,
  count: number,
  isWrong: (run: RunSummary) => boolean,
): Promise<void> {
  const { id: sampleId, cards } = await api<SampleReply>(`samples?limit=${count}`, { filter })
  for (const [label, same] of groupBy(cards, ({ run }) => (isWrong(run) ? 'wrong' : 'right'))) {
    await api('labels', { runIds: same.map(({ run }) => run.id), label, sampleId, by: MADE_UP })
  }
}

/** Some gates have been reviewed and flagged already. The noisy one, look-it-up, is left for the visitor. */
export const ownerReview: Story = {
  async afterwards(studio, random) {
    await review(studio, { gate: 'no-force-push' }, 20, ({ subject }) => subject.startsWith('git commit'))
    await review(studio, { gate: 'typecheck-edit' }, 40, () => false)

    const { gates } = await studio.api<{ gates: GateFigures[] }>('gates')
    const gateId = gates.find(({ name }) => name === 'read-before-edit')?.id
    const { runs } = await studio.api<{ runs: RunSummary[] }>(`runs?gateId=${gateId}&verdict=fires&limit=1000`)
    const old = runs.filter(({ version }) => version === runs.at(-1)?.version)
    await review(studio, { gateId, version: old[0]?.version, days: 60 }, 20, () => random.chance(0.85))
    const reason = 'It looks for a phrase, so it scolds edits to files that were read a moment before.'
    await studio.api('flags', { reason, runIds: old.slice(0, 2).map(({ id }) => id), by: MADE_UP })
  },
}
