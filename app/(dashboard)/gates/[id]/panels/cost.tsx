import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { Stat, Stats } from '@/components/ui/stat'
import { agentLabel } from '@/core/vocabulary'
import { DASH, formatCount, formatDuration, plural } from '@/domain/format'
import { href, links } from '@/domain/links'
import { AGENTS_IN_TURN, gateCost } from '@/server/read/cost/gate-cost'
import { allAgents } from '@/server/read/runs/places'
import { isMod } from '@/server/store/gates'
import type { PanelProps } from './panel'

export async function CostPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  if (gate.runs === 0) return null
  const { timeAdded: time, afterBlocks: after, injectedChars } = await gateCost(db, filter, gate)
  const runsOf = (verdict: string): string => links.runs({ gateId: gate.id, verdict })
  const blocks = gate.verdicts.block
  const agents = await allAgents(db)
  const inTurn = AGENTS_IN_TURN.filter((name) => agents.includes(name))
  const compare = (
    <FilterLink href={href('/compare', { gateId: gate.id })} className="link text-xs">
      Compare sessions with and without it
    </FilterLink>
  )
  return (
    <Card title="Cost and effect" action={compare}>
      <Stats>
        <Stat
          label="Time added to an action"
          value={formatDuration(time?.meanMs)}
          href={runsOf('all')}
          detail={
            time
              ? `${formatDuration(time.totalMs)} over ${time.complete ? '' : 'the latest '}${plural(time.runs, 'timed run')}`
              : 'no run was timed'
          }
        />
        <Stat
          label="Characters injected"
          value={formatCount(injectedChars)}
          href={runsOf('fires')}
          detail={injectedChars > 0 && gate.fires > 0 && `${formatCount(injectedChars / gate.fires)} a fire`}
        />
        {blocks > 0 && (
          <>
            <Stat
              label="Turns that followed its blocks"
              value={after ? formatCount(after.turns) : DASH}
              href={runsOf('block')}
              detail={
                after
                  ? `after ${after.blocks < blocks ? `${formatCount(after.blocks)} of ` : ''}${plural(blocks, 'block')}`
                  : 'no transcript yet'
              }
            />
            <Stat
              label="Tokens that followed its blocks"
              value={after ? formatCount(after.inputTokens + after.outputTokens) : DASH}
              href={runsOf('block')}
              detail={after && `${formatCount(after.inputTokens)} in, ${formatCount(after.outputTokens)} out`}
            />
          </>
        )}
      </Stats>
      <p className="mt-4 text-muted text-xs leading-5">
        {(await isMod(db, gate.id))
          ? 'Mods run one after another, so this one adds all of its own time.'
          : 'Gates on one event run side by side, so this one adds only the time by which it outlasts the others.'}
        {inTurn.map((name) => ` Under ${agentLabel(name)} they run one after another, and each adds all of its own.`)}
        {after &&
          ' Turns and tokens run from a block to the next prompt. They are not the gate’s cost: much of that work would have been done anyway.'}
      </p>
    </Card>
  )
}
