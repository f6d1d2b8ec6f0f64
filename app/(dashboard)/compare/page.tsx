import type { ReactNode } from 'react'
import { CompareControls } from '@/components/compare/compare-controls'
import { ModelCard, type SideNames, sessionCounts } from '@/components/compare/model-card'
import { ReportTabs } from '@/components/reports/report-tabs'
import { PageHeader } from '@/components/shell/page-header'
import { Code } from '@/components/ui/code'
import { EmptyState } from '@/components/ui/empty-state'
import { ExportMenu } from '@/components/ui/export-menu'
import { comparisonParamsSchema, type SessionComparison, WITH, WITHOUT } from '@/domain/compare/comparison'
import { parseParams } from '@/domain/filter'
import { formatCount, plural } from '@/domain/format'
import { versionNames } from '@/domain/gates/deployments'
import { gateOptions } from '@/domain/gates/gate'
import { likelyGateId, loadComparison, MOST_SESSIONS } from '@/server/read/compare/load-comparison'
import { listDeployments } from '@/server/read/gates/deployments'
import { allGates } from '@/server/store/gates'
import { Welcome } from '../_health/welcome'
import { type ScreenContext, screen } from '../screen'

function Results({ comparison, names }: { comparison: SessionComparison; names: SideNames }): ReactNode {
  const { models, truncated, unplaced, passesUnknown } = comparison
  const twoSided = models.filter(({ sessions }) => sessions.a > 0 && sessions.b > 0)
  const oneSided = models.filter((model) => !twoSided.includes(model))
  return (
    <>
      {twoSided.length === 0 ? (
        <EmptyState title="Nothing to compare yet">
          <p>No model has sessions on both sides in this range. Run the same tasks each way, or try a longer range.</p>
        </EmptyState>
      ) : (
        <p className="text-muted">
          These sessions may differ in more than the gate, so a difference does not show that the gate caused it.
          Shading marks where the two sides overlap.
          {passesUnknown && (
            <span className="text-caution">
              {' '}
              Some of this gate’s passes left no trace, so sessions that had it may be counted as without it.
            </span>
          )}
        </p>
      )}
      {twoSided.map((model) => (
        <ModelCard key={model.model} comparison={model} names={names} />
      ))}
      <div className="wrap-anywhere flex flex-col gap-1 text-muted text-xs leading-5">
        {oneSided.map((model) => (
          <p key={model.model}>
            Not compared: {model.model ?? 'an unknown model'} has {sessionCounts(model, names)}.
          </p>
        ))}
        {unplaced > 0 && (
          <p>
            {plural(unplaced, 'imported session is', 'imported sessions are')} from before the first sign of this gate,
            and on neither side.
          </p>
        )}
        {truncated && <p>Only the latest {formatCount(MOST_SESSIONS)} sessions of the range are compared.</p>}
        <p>
          A session is with the gate if the gate ran in it. Input is uncached input plus cache reads and writes. A
          grader adds pass rates with <Code>gatewatch outcome SESSION pass|fail [--check NAME]</Code>.
        </p>
      </div>
    </>
  )
}

async function Comparison({ db, query, filter }: ScreenContext): Promise<ReactNode> {
  const gates = await allGates(db)
  if (!gates[0]) return <Welcome />
  const gateId = query.gateId || String((await likelyGateId(db)) ?? gates[0].id)
  const chosen = parseParams(comparisonParamsSchema, { ...query, gateId })
  const comparison = await loadComparison(db, filter, chosen)
  const versions = versionNames(await listDeployments(db, { gateId: chosen.gateId }))
  const nameOf = (side: string): string =>
    side === WITHOUT ? 'Without' : side === WITH ? 'With' : (versions.get(side) ?? side)
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <CompareControls
          chosen={chosen}
          gates={gateOptions(gates)}
          versions={[...versions].map(([value, label]) => ({ value, label }))}
        />
        <ExportMenu table="comparison" query={{ gateId }} />
      </div>
      <Results comparison={comparison} names={{ a: nameOf(chosen.a), b: nameOf(chosen.b) }} />
    </>
  )
}

export default screen(async (context) => (
  <>
    <PageHeader title="Compare sessions" heading="Reports" subtitle="How do sessions differ with and without a gate?" />
    <ReportTabs current="/compare" />
    {await Comparison(context)}
  </>
))
