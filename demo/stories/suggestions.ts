import { uniqBy } from 'es-toolkit'
import type { RunSummary } from '@/domain/run'
import { MADE_UP, type Story } from '../studio'

const OPINIONS = [
  {
    tool: 'WebSearch',
    label: 'wrong',
    reason: 'It tells the agent to look things up while the agent is doing just that.',
  },
  { tool: 'Read', label: 'wrong', reason: 'Reading its own notes asks the owner nothing.' },
]

/** An agent has read the noisy warning's fires over MCP, and its suggestions wait for the visitor. */
export const suggestions: Story = {
  async afterwards({ api }) {
    for (const { tool, ...opinion } of OPINIONS) {
      const { runs } = await api<{ runs: RunSummary[] }>(`runs?gate=look-it-up&verdict=fires&label=none&tool=${tool}`)
      for (const { id } of uniqBy(runs, ({ subject }) => subject).slice(0, 2)) {
        await api('suggestions', { runId: id, ...opinion, by: MADE_UP })
      }
    }
  },
}
