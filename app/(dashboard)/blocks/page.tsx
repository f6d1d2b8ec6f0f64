import { RunFilters } from '@/components/blocks/run-filters'
import { NoRuns, PartlySearched } from '@/components/blocks/search-notes'
import { BulkLabel } from '@/components/review/bulk-label'
import { PageHeader } from '@/components/shell/page-header'
import { RunTable } from '@/components/tables/run-table'
import { Card } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { Pager } from '@/components/ui/pager'
import { isFire, STOPPING_VERDICTS, UNATTRIBUTED, type Verdict } from '@/core/vocabulary'
import { filterParamsOf, parseRunFilter } from '@/domain/filter'
import { RUN_RULES } from '@/domain/findings/rules/judge-gate'
import { formatCount, formatRange, plural } from '@/domain/format'
import { gateOptions } from '@/domain/gates/gate'
import { countListed, listRuns } from '@/server/read/runs/runs'
import { searchAsAsked } from '@/server/read/runs/search'
import { allGates } from '@/server/store/gates'
import { onlyFires } from '@/server/store/review/fires'
import { Welcome } from '../_health/welcome'
import { screen } from '../screen'

const TROUBLES = Object.fromEntries(RUN_RULES.map(({ kind, words }) => [kind, words]))

const PAGE_RUNS = 50

/** Every figure leads here, so the screen is named for what it lists. */
const HEADERS = new Map([
  ['fires', { title: 'Fires', subtitle: 'When did a gate act, and why?' }],
  ['error,timeout', { title: 'Failures', subtitle: 'When did a gate give no answer?' }],
])

const WITHOUT_EFFECT = { title: 'Runs', subtitle: 'What would gates have done while paused or on trial?' }

function headerOf(verdict: string, verdicts: readonly Verdict[] = []): { title: string; subtitle: string } {
  return verdicts.every((each) => STOPPING_VERDICTS.includes(each))
    ? { title: 'Blocks', subtitle: 'What was stopped, and why?' }
    : (HEADERS.get(verdict) ?? { title: 'Runs', subtitle: 'What was tried, and what did the gates say?' })
}

export default screen(async ({ db, query, today }) => {
  const params = { ...query, verdict: query.verdict || STOPPING_VERDICTS.join() }
  const { filter, partlyUntil } = await searchAsAsked(db, parseRunFilter(params, today), query)
  const gates = await allGates(db)
  const { runs, next } = await listRuns(db, filter, { limit: PAGE_RUNS, cursor: query.cursor })
  const { listed, estimated } = await countListed(db, filter)
  const hint = `${formatRange(filter)}, newest first.${estimated > 0 ? ' The rest passed without leaving a record.' : ''}`
  const areFires = filter.verdicts?.every(isFire)
  const fires = areFires ? listed : (await countListed(db, onlyFires(filter))).listed
  const mayBeUnnamed = (filter.gate ?? UNATTRIBUTED) === UNATTRIBUTED && gates.some(({ name }) => name === UNATTRIBUTED)
  const unnamed = mayBeUnnamed ? (await countListed(db, { ...onlyFires(filter), gate: UNATTRIBUTED })).listed : 0
  const actions = (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      {partlyUntil === null && <BulkLabel filter={filterParamsOf(params)} fires={fires - unnamed} />}
      <ExportMenu table="runs" query={{ verdict: params.verdict }} />
    </div>
  )
  return (
    <>
      <PageHeader
        {...((filter.enforced ?? true) === true ? headerOf(params.verdict, filter.verdicts) : WITHOUT_EFFECT)}
      />
      {gates.length === 0 ? (
        <Welcome />
      ) : (
        <>
          <RunFilters gates={gateOptions(gates)} troubles={TROUBLES} />
          <Card
            title={
              estimated > 0 ? `${formatCount(listed)} of ≈${plural(listed + estimated, 'run')}` : plural(listed, 'run')
            }
            hint={hint}
            action={actions}
            flush
          >
            {partlyUntil !== null && <PartlySearched until={partlyUntil} query={query} />}
            {runs.length > 0 && <RunTable runs={runs} />}
            {runs.length === 0 && partlyUntil === null && <NoRuns filter={filter} />}
            <Pager path="/blocks" query={query} next={next} />
          </Card>
        </>
      )}
    </>
  )
})
