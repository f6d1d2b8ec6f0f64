import type { ReactNode } from 'react'
import type { Spell } from '@/domain/modes/period'
import { PageHeader } from '../shell/page-header'
import { GateLink } from '../ui/gate-link'
import { SpellFacts, spellWords } from './spell-list'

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
