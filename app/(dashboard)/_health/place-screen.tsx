import type { ReactNode } from 'react'
import { ForgetButton } from '@/components/forget/forget-button'
import { FilterBar } from '@/components/shell/filter-bar'
import { PageHeader } from '@/components/shell/page-header'
import { type PlaceRow, PlaceTable } from '@/components/tables/place-table'
import { placePage } from '@/components/tables/table-pages'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { groupBy } from '@/core/group-by'
import { type Figures, figuresOf } from '@/domain/figures'
import type { Filter } from '@/domain/filter'
import { subjectWords } from '@/domain/findings/finding-words'
import { formatNames, formatRange, reposOf } from '@/domain/format'
import { PLACE_TITLES, type PlaceKind, placeLabel } from '@/domain/places'
import { listFindings } from '@/server/read/findings/list-findings'
import { readFleet } from '@/server/read/inventory/read-fleet'
import { repoTest } from '@/server/read/inventory/workplaces'
import { figuresBy, sparklinesBy } from '@/server/read/runs/figures'
import { allAgents, allRepos } from '@/server/read/runs/places'
import type { Store } from '@/server/store/database/database'
import { countRuns } from '@/server/store/runs/count-runs'
import type { ScreenContext } from '../screen'
import { Health } from './health'
import { LatestRuns } from './latest-runs'
import { PlaceExtras } from './place-extras'
import { Welcome } from './welcome'

const QUESTIONS = {
  repo: 'How are the gates doing in each repo?',
  persona: 'Who runs into the gates?',
  agent: 'How are the gates doing under each agent?',
}

const titleOf = (kind: PlaceKind): string => `${PLACE_TITLES[kind]}s`

function otherKind(kind: PlaceKind): PlaceKind {
  return kind === 'repo' ? 'persona' : 'repo'
}

/** Those in which a gate ran, and then the repos in which one is only wired. */
async function placeFigures(db: Store, filter: Filter, kind: PlaceKind): Promise<(Figures & { key: string })[]> {
  const ran = await figuresBy(db, filter, kind)
  if (kind !== 'repo') return ran
  const isInView = await repoTest(db, filter)
  const { agent } = filter
  const wirings = (await readFleet(db, filter)).wirings.filter(({ agents }) => !agent || agents.includes(agent))
  const idle = reposOf(wirings).filter((repo) => isInView(repo) && !ran.some(({ key }) => key === repo))
  return [...ran, ...idle.map((key) => ({ key, ...figuresOf([]) }))]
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
    (await countRuns(db, filter, [kind, otherKind(kind)])).sort((a, b) => b.runs - a.runs),
    (pair) => pair[kind],
  )
  const problems =
    kind === 'repo' ? (await listFindings(db, filter, now)).open.filter((finding) => finding.severity !== 'note') : []
  const rows = (await placeFigures(db, filter, kind)).map(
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
        <PlaceTable kind={kind} page={placePage(kind, rows)} />
      ) : (
        <CardNote>No gate ran in this range. Try a longer one, or clear a filter.</CardNote>
      )}
    </Card>
  )
}

/** Every repo, persona or agent side by side; or, once the filter names one, all about that one. */
export async function placeScreen(kind: PlaceKind, context: ScreenContext): Promise<ReactNode> {
  const name = context.filter[kind]
  if (name === undefined) {
    return (
      <>
        <PageHeader title={titleOf(kind)} subtitle={QUESTIONS[kind]} />
        {(await allRepos(context.db)).length > 0 ? <Places {...context} kind={kind} /> : <Welcome />}
      </>
    )
  }
  const splitsByAgent = kind !== 'agent' && (await allAgents(context.db)).length > 1
  const back = (
    <FilterLink href={`/${kind}s?${kind}=`} className="link">
      All {kind}s
    </FilterLink>
  )
  return (
    <>
      <PageHeader
        title={placeLabel(kind, name)}
        subtitle={back}
        controls={
          <div className="flex min-w-0 max-w-full flex-wrap gap-2">
            <FilterBar />
            {kind === 'repo' && <ForgetButton repo={name} />}
          </div>
        }
      />
      <Health {...context} />
      <Places {...context} kind={otherKind(kind)} title={titleOf(otherKind(kind))} />
      {splitsByAgent && <Places {...context} kind="agent" title={titleOf('agent')} />}
      <PlaceExtras {...context} kind={kind} />
      <LatestRuns {...context} of="blocks" />
    </>
  )
}
