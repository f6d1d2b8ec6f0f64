import { notFound } from 'next/navigation'
import { EnforceCommand } from '@/components/modes/enforce-command'
import { SpellHeader } from '@/components/modes/spell-header'
import { RunTable } from '@/components/tables/run-table'
import { Card, CardNote } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { isOpen } from '@/domain/modes/period'
import { withheldWords } from '@/domain/modes/withheld'
import { parseId } from '@/server/edges/http/path-id'
import { findSpell, firesDuring } from '@/server/read/modes/spells'
import { screen } from '../../screen'

const PAGE_RUNS = 50

export default screen<{ id: string }>(async ({ db, path, query, filter, now }) => {
  const pause = await findSpell(db, parseId(path.id) ?? 0, filter.repo)
  if (pause?.mode !== 'paused') notFound()
  const { runs, next } = await firesDuring(db, pause, PAGE_RUNS, query.cursor)
  return (
    <>
      <SpellHeader spell={pause} now={now} />
      {isOpen(pause, now) && <EnforceCommand gate={pause.name} does="Ends the pause now." />}
      <Card title="What got through" hint={`${withheldWords(pause)} Another gate may still have stopped a call.`} flush>
        {runs.length > 0 ? <RunTable runs={runs} /> : <CardNote>It had no objection to anything.</CardNote>}
        <Pager path={`/pauses/${path.id}`} query={query} next={next} />
      </Card>
    </>
  )
})
