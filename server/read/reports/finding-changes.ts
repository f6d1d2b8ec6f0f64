import { previousRange, spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { GateFigures } from '@/domain/gates/gate'
import { changesByComparison, changesFromHistory, type Spell } from '@/domain/reports/changes'
import type { Changes } from '@/domain/reports/report'
import type { Store } from '@/server/store/database/database'
import { listFindings } from '../findings/list-findings'
import { spellsSince } from '../findings/spells'

/** History knows no personas, and nothing of the time before the server first ran. There, two weeks are compared. */
export async function findingChanges(
  db: Store,
  filter: Filter,
  open: Finding[],
  gates: GateFigures[],
  now: number,
): Promise<Changes> {
  const span = spanOf(filter, db.zone)
  const wasWatching = await db.prisma.findingSpell.findFirst({ where: { openedAt: { lt: span.start } } })
  if (!wasWatching || filter.persona !== undefined) {
    const before = (await listFindings(db, { ...filter, ...previousRange(filter) }, now)).open
    const { opened, closed, basis } = changesByComparison(before, open)
    // A gate that did not run has not shown that it is mended.
    const hasRun = (name: string | null): boolean =>
      gates.some((gate) => gate.runs > 0 && gate.name === (name ?? gate.name))
    return { basis, opened, closed: closed.filter(({ gate }) => hasRun(gate)) }
  }
  const isInScope = ({ repos }: Spell): boolean => filter.repo === undefined || repos.includes(filter.repo)
  return changesFromHistory((await spellsSince(db, span.start)).filter(isInScope), span)
}
