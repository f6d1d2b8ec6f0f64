import { partition } from 'es-toolkit'
import type { ReactNode } from 'react'
import { SpellList } from '@/components/modes/spells'
import { Card } from '@/components/ui/card'
import { Fold } from '@/components/ui/fold'
import { formatCount } from '@/domain/format'
import { isOpen } from '@/domain/modes/period'
import type { CountedSpell } from '@/domain/modes/withheld'
import { countSpell, listSpells } from '@/server/read/modes/spells'
import type { Scope } from '../screen'

const SHOWN = 3
const MOST = 30

/** The pauses and trials that touch the range. Every pause that still holds is in view. Nothing where there is none. */
export async function Spells({ db, filter, now }: Scope & { now: number }): Promise<ReactNode> {
  const [open, ended] = partition(await listSpells(db, filter), (spell) => isOpen(spell, now))
  const [paused, trials] = partition(open, ({ mode }) => mode === 'paused')
  const all = [...paused, ...trials, ...ended]
  if (all.length === 0) return null
  const counted: CountedSpell[] = []
  for (const spell of all.slice(0, Math.max(MOST, paused.length))) counted.push(await countSpell(db, spell))
  const rest = counted.splice(Math.max(SHOWN, paused.length))
  const more = all.length - counted.length
  return (
    <Card title="Pauses and trials" hint="These runs had no effect, and count in no other figure" flush>
      <SpellList spells={counted} now={now} />
      {rest.length > 0 && (
        <Fold summary={`${rest.length < more ? `The next ${rest.length} of ` : ''}${formatCount(more)} more`} flush>
          <SpellList spells={rest} now={now} />
        </Fold>
      )}
    </Card>
  )
}
