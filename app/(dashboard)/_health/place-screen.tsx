import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ForgetButton } from '@/components/forget/forget-button'
import { FilterBar } from '@/components/shell/filter-bar'
import { PageHeader } from '@/components/shell/page-header'
import { type PlaceKind, type PlaceRow, PlaceTable } from '@/components/tables/place-table'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { groupBy } from '@/core/group-by'
import { subjectWords } from '@/domain/findings/finding-words'
import { formatNames, formatRange } from '@/domain/format'
import { listFindings } from '@/server/read/findings/list-findings'
import { figuresBy, sparklinesBy } from '@/server/read/runs/figures'
import { allPersonas, allRepos } from '@/server/read/runs/places'
import { countRuns } from '@/server/store/runs/count-runs'
import type { ScreenContext } from '../screen'
import { BlockHistory } from './block-history'
import { Health } from './health'
import { PlaceExtras } from './place-extras'
import { Welcome } from './welcome'

const TITLES = { repo: 'Repos', persona: 'Personas' }

function otherKind(kind: PlaceKind): PlaceKind {
  return kind === 'repo' ? 'persona' : 'repo'
}

async function Places({
  kind,
  db,
  filter,
  now,
  title,
}: ScreenContext & { kind: PlaceKind; title?: string }): Promise<ReactNode> {
  const sparklines = await sparklinesBy(db, filter, kind)
  const pairs = groupBy(
    (await countRuns(db, filter, ['repo', 'persona'])).sort((a, b) => b.runs - a.runs),
    (pair) => pair[kind],
  )
  const problems =
    kind === 'repo' ? (await listFindings(db, filter, now)).open.filter((finding) => finding.severity !== 'note') : []
  const rows = (await figuresBy(db, filter, kind)).map(
    (figures): PlaceRow => ({
      ...figures,
      sparkline: sparklines.get(figures.key) ?? [],
      partners: formatNames(
        (pairs.get(figures.key) ?? []).map((pair) => pair[otherKind(kind)]),
        2,
      ),
      findings: problems
        .filter((finding) => finding.repos.includes(figures.key))
        .map((finding) => ({ severity: finding.severity, subject: subjectWords([finding]) })),
    }),
  )
  return (
    <Card title={title ?? `Every ${kind}`} hint={formatRange(filter)} action={<ExportMenu table={`${kind}s`} />} flush>
      {rows.length > 0 ? (
        <PlaceTable kind={kind} rows={rows} />
      ) : (
        <CardNote>No gate ran in this range. Try a longer one, or clear a filter.</CardNote>
      )}
    </Card>
  )
}

/** Every repo or persona side by side; or, once the filter names one, all about that one. */
export async function placeScreen(kind: PlaceKind, context: ScreenContext): Promise<ReactNode> {
  const name = context.filter[kind]
  if (name === undefined) {
    return (
      <>
        <PageHeader
          title={TITLES[kind]}
          subtitle={kind === 'repo' ? 'How are the gates doing in each repo?' : 'Who runs into the gates?'}
        />
        {(await allRepos(context.db)).length > 0 ? <Places {...context} kind={kind} /> : <Welcome />}
      </>
    )
  }
  // A mistyped name would otherwise get a clean bill of health.
  const known = kind === 'repo' ? (await allRepos(context.db)).map((repo) => repo.name) : await allPersonas(context.db)
  if (!known.includes(name)) notFound()
  const back = (
    <FilterLink href={`/${kind}s?${kind}=`} className="link">
      All {kind}s
    </FilterLink>
  )
  return (
    <>
      <PageHeader
        title={name}
        subtitle={back}
        controls={
          <div className="flex min-w-0 max-w-full flex-wrap gap-2">
            <FilterBar />
            {kind === 'repo' && <ForgetButton repo={name} />}
          </div>
        }
      />
      <Health {...context} />
      <Places {...context} kind={otherKind(kind)} title={TITLES[otherKind(kind)]} />
      <PlaceExtras {...context} kind={kind} />
      <BlockHistory {...context} />
    </>
  )
}
