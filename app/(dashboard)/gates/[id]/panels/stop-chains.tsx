import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import { BarList } from '@/components/charts/bar-list'
import { Card } from '@/components/ui/card'
import { Stat, Stats } from '@/components/ui/stat'
import { groupBy } from '@/core/group-by'
import { formatCount, plural } from '@/domain/format'
import { links } from '@/domain/links'
import { runInSession } from '@/domain/sessions/session'
import { stopChains } from '@/server/read/sessions/stop-chains'
import type { PanelProps } from './panel'

export async function StopChainsPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const chains = await stopChains(db, filter)
  const [longest] = chains
  if (!longest) return null
  const gaveUp = chains.filter((chain) => chain.gaveUp)
  const allBlocks = sumBy(chains, ({ blocks }) => blocks)
  const lengths = [...groupBy(chains.toReversed(), ({ blocks }) => blocks)].map(([blocks, same]) => {
    const { session, runId } = same.at(-1) ?? same[0]
    return {
      key: String(blocks),
      label: plural(blocks, 'block'),
      size: same.length,
      href: runInSession(session, runId),
      figures: [formatCount(same.length), formatCount(same.filter((chain) => chain.gaveUp).length)],
    }
  })
  return (
    <Card
      id="stop-chains"
      title="Stop chains"
      hint="How often it blocked between one human prompt and the next. A bar leads to its latest chain."
    >
      <div className="grid items-start gap-x-10 gap-y-5 lg:grid-cols-2">
        <Stats>
          <Stat
            label="Prompts blocked"
            value={formatCount(chains.length)}
            detail={`${plural(allBlocks, 'block')} in all`}
            href={links.runs({ gateId: gate.id, verdict: 'block' })}
          />
          <Stat
            label="Longest chain"
            value={formatCount(longest.blocks)}
            href={runInSession(longest.session, longest.runId)}
          />
          <Stat
            label="Gave up"
            value={formatCount(gaveUp.length)}
            detail="by its own notes"
            href={gaveUp[0] && runInSession(gaveUp[0].session, gaveUp[0].runId)}
          />
        </Stats>
        <div>
          <BarList headings={['Prompts', 'Gave up']} items={lengths} />
        </div>
      </div>
    </Card>
  )
}
