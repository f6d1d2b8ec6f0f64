import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { FlagStatusTag } from '@/components/flags/flag-list'
import { StatusButton } from '@/components/flags/status-button'
import { PageHeader } from '@/components/shell/page-header'
import { RunTable } from '@/components/tables/run-table'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { CommandToRun } from '@/components/ui/command-to-run'
import { CopyButton } from '@/components/ui/copy-button'
import { FilterLink } from '@/components/ui/filter-link'
import { Fold } from '@/components/ui/fold'
import { GateLink } from '@/components/ui/gate-link'
import { Time } from '@/components/ui/time'
import { type FlagEvent, flagWords } from '@/domain/flags/flag'
import { taskOf } from '@/domain/flags/flag-task'
import { links } from '@/domain/links'
import { parseId } from '@/server/edges/http/path-id'
import { withFlagSteps } from '@/server/read/findings/commands'
import { flagDossier } from '@/server/read/flags/dossier'
import { listFlags } from '@/server/read/flags/flags'
import { screen } from '../../screen'
import { Change } from './change'
import { FlagReplay } from './replay'

function eventWords({ status }: FlagEvent, previous?: FlagEvent): string {
  if (status !== 'open') return status === 'fixed' ? 'Marked fixed' : 'Dismissed'
  if (!previous) return 'Raised'
  return previous.status === 'open' ? 'Not fixed yet' : 'Reopened'
}

function History({ history }: { history: FlagEvent[] }): ReactNode {
  return (
    <ol className="flex flex-col gap-2">
      {history.map((event, i) => (
        <li key={i} className="wrap-anywhere">
          <span className="font-medium">{eventWords(event, history[i - 1])}</span>{' '}
          <span className="text-muted text-xs">
            · {event.by} · <Time at={event.at} />
          </span>
          {event.note && <p className="text-muted">{event.note}</p>}
        </li>
      ))}
    </ol>
  )
}

export default screen<{ id: string }>(async ({ db, path, now }) => {
  const flag = (await listFlags(db, { id: parseId(path.id) ?? 0 }))[0] ?? notFound()
  const dossier = await flagDossier(db, flag)
  const task = taskOf(dossier)
  const [steps] = await withFlagSteps(db, [flag], now)
  const heading = (
    <>
      <GateLink id={flag.gateId} name={flag.gate} /> is {flagWords(flag.kind)}
    </>
  )
  const controls = (
    <div className="flex flex-wrap gap-2">
      <CopyButton text={task} label="Copy as a task" instead="Copy it from “The task” below" />
      {flag.status === 'open' && !dossier.after && <StatusButton flagId={flag.id} status="fixed" words="Mark fixed" />}
      {flag.status === 'open' ? (
        <StatusButton key="dismiss" flagId={flag.id} status="dismissed" words="Dismiss" />
      ) : (
        <StatusButton key="reopen" flagId={flag.id} status="open" words="Reopen" />
      )}
    </div>
  )
  const session = flag.session && (
    <FilterLink href={links.session(flag.session)} className="link text-xs">
      Raised from a session
    </FilterLink>
  )
  return (
    <>
      <PageHeader
        title={`${flag.gate} is ${flagWords(flag.kind)}`}
        heading={heading}
        subtitle={<FlagStatusTag status={flag.status} />}
        controls={controls}
      />
      <div className="grid gap-5 lg:grid-cols-[2fr_1fr]">
        <Card title="Reason" action={session}>
          <p className="wrap-anywhere whitespace-pre-wrap text-[15px] leading-6">{flag.reason}</p>
          <CommandToRun step={steps?.command} className="mt-3" />
          <CommandToRun step={steps?.stopgap} label="Meanwhile" className="mt-1.5" />
          <Fold summary="The task" className="mt-3">
            <CodeBlock className="mt-2 select-all">{task}</CodeBlock>
          </Fold>
        </Card>
        <Card title="History">
          <History history={flag.history} />
        </Card>
      </div>
      <Change dossier={dossier} zone={db.zone} />
      <FlagReplay db={db} flag={flag} />
      {dossier.examples.length > 0 && (
        <Card title="Examples" flush>
          <RunTable runs={dossier.examples} picked />
        </Card>
      )}
    </>
  )
})
