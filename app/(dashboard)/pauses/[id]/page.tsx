import { notFound } from 'next/navigation'
import { SpellHeader } from '@/components/modes/spells'
import { RunTable } from '@/components/tables/run-table'
import { Card, CardNote } from '@/components/ui/card'
import { CommandToRun } from '@/components/ui/command-to-run'
import { Pager } from '@/components/ui/pager'
import { isOpen } from '@/domain/modes/period'
import { withheldWords } from '@/domain/modes/withheld'
import { step } from '@/domain/next-step'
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
      {isOpen(pause, now) && <CommandToRun step={step(['enforce', pause.name], 'Ends the pause now.', true)} />}
      <Card title="What got through" hint={`${withheldWords(pause)} Another gate may still have stopped a call.`} flush>
        {runs.length > 0 ? <RunTable runs={runs} /> : <CardNote>No fire was recorded.</CardNote>}
        <Pager path={`/pauses/${path.id}`} query={query} next={next} />
      </Card>
    </>
  )
})
