import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import { BarCard } from '@/components/charts/bar-list'
import { bypassHeadline, NotedList } from '@/components/notes/noted-list'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { EmptyState } from '@/components/ui/empty-state'
import { ExportMenu } from '@/components/ui/export-menu'
import { Pager } from '@/components/ui/pager'
import { groupBy } from '@/core/group-by'
import { formatCount, formatRange, plural } from '@/domain/format'
import { links } from '@/domain/links'
import { countNotes } from '@/server/read/notes/count-notes'
import { listNoted } from '@/server/read/notes/noted-runs'
import type { ViewProps } from '../frame'

const PAGE_RUNS = 50
const HOW = `echo '{"bypass":"the reason given"}' >> "\${GATEWATCH_NOTES:-/dev/null}"`

export async function BypassesView({ db, filter, params, cursor }: ViewProps): Promise<ReactNode> {
  const counts = await countNotes(db, filter, 'bypass', ['gateId', 'gate', 'persona', 'name'])
  if (counts.length === 0) {
    return (
      <EmptyState title="No bypasses in this range">
        <p>A gate that has a way out can record each use of it:</p>
        <CodeBlock>{HOW}</CodeBlock>
      </EmptyState>
    )
  }
  const split = (by: 'gateId' | 'persona', name: 'gate' | 'persona'): ReactNode => {
    const items = [...groupBy(counts, (count) => count[by])].map(([key, own]) => {
      const size = sumBy(own, ({ runs }) => runs)
      const silent = sumBy(own, (count) => (count.name ? 0 : count.runs))
      const href = links.review({ ...params, view: 'bypasses', [by]: key })
      return { key: String(key), label: own[0][name], size, href, figures: [formatCount(size), formatCount(silent)] }
    })
    return (
      <BarCard title={`By ${name}`} headings={['Times', 'No reason']} items={items.sort((a, b) => b.size - a.size)} />
    )
  }
  const { runs, next } = await listNoted(db, filter, 'bypass', { limit: PAGE_RUNS, cursor })
  const total = sumBy(counts, (count) => count.runs)
  return (
    <>
      <div className="grid gap-5 md:grid-cols-2">
        {split('gateId', 'gate')}
        {split('persona', 'persona')}
      </div>
      <Card
        title={plural(total, 'bypass', 'bypasses')}
        hint={`${formatRange(filter)}, newest first`}
        action={<ExportMenu table="bypasses" />}
        flush
      >
        <NotedList runs={runs} headline={bypassHeadline} />
        <Pager path="/review" query={{ ...params, view: 'bypasses', cursor }} next={next} />
      </Card>
    </>
  )
}
