import { CirclePause, FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatNames } from '@/domain/format'
import { isOpen, type Spell, spellLink } from '@/domain/modes/period'
import { type CountedSpell, historyWords, withheldWords } from '@/domain/modes/withheld'
import { PageHeader } from '../shell/page-header'
import { FilterLink } from '../ui/filter-link'
import { GateLink } from '../ui/gate-link'
import { Time } from '../ui/time'

function spellWords(spell: Spell, now: number): string {
  const open = isOpen(spell, now)
  if (spell.mode === 'candidate') return `${open ? 'has' : 'had'} a candidate on trial`
  return `${open ? 'is' : 'was'} ${spell.mode === 'paused' ? 'paused' : 'on trial'}`
}

/** Where, when and by whom. */
function SpellFacts({ spell, now }: { spell: Spell; now: number }): ReactNode {
  return (
    <>
      In {formatNames(spell.repos)}, {spell.until === null ? 'since' : 'from'} <Time at={spell.since} />
      {spell.until !== null && (
        <>
          {isOpen(spell, now) ? ' until ' : ' to '}
          <Time at={spell.until} />
        </>
      )}
      . {historyWords(spell)}
    </>
  )
}

export function SpellList({ spells, now }: { spells: CountedSpell[]; now: number }): ReactNode {
  return (
    <ul>
      {spells.map((spell) => {
        const isPause = spell.mode === 'paused'
        const Icon = isPause ? CirclePause : FlaskConical
        const colour = !isOpen(spell, now) ? 'text-muted' : isPause ? 'text-caution' : 'text-accent'
        return (
          <li key={spell.id} className="flex items-start gap-3 border-t px-5 py-3">
            <Icon size={16} aria-hidden className={`mt-0.5 shrink-0 ${colour}`} />
            <div className="wrap-anywhere min-w-0 flex-1">
              <FilterLink href={spellLink(spell)} className="quiet-link">
                <span className="font-medium">
                  {spell.gate} {spellWords(spell, now)}.
                </span>{' '}
                {withheldWords(spell)}
              </FilterLink>
              <p className="mt-0.5 text-muted text-xs">
                <SpellFacts spell={spell} now={now} />
              </p>
            </div>
            <FilterLink href={spellLink(spell)} className="link shrink-0 text-xs leading-5 max-sm:hidden">
              {isPause ? 'What got through' : 'The evidence'}
            </FilterLink>
          </li>
        )
      })}
    </ul>
  )
}

export function SpellHeader({ spell, now }: { spell: Spell; now: number }): ReactNode {
  const words = spellWords(spell, now)
  const heading = (
    <>
      <GateLink id={spell.gateId} name={spell.gate} /> {words}
    </>
  )
  const subtitle = <SpellFacts spell={spell} now={now} />
  return <PageHeader title={`${spell.gate} ${words}`} heading={heading} subtitle={subtitle} controls={null} />
}
