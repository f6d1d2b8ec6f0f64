import type { ReactNode } from 'react'
import { links } from '@/domain/links'
import type { Spell } from '@/domain/modes/period'
import { PageHeader } from '../shell/page-header'
import { FilterLink } from '../ui/filter-link'
import { SpellFacts, spellWords } from './spell-list'

export function SpellHeader({ spell, now }: { spell: Spell; now: number }): ReactNode {
  const words = spellWords(spell, now)
  const heading = (
    <>
      <FilterLink href={links.gate(spell.gateId)} className="quiet-link">
        {spell.gate}
      </FilterLink>{' '}
      {words}
    </>
  )
  const subtitle = <SpellFacts spell={spell} now={now} />
  return <PageHeader title={`${spell.gate} ${words}`} heading={heading} subtitle={subtitle} controls={null} />
}
