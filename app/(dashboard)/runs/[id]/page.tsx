import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ForgetButton } from '@/components/forget/forget-button'
import { Provenance } from '@/components/review/label-ledger'
import { RunControls } from '@/components/review/run-controls'
import { Attempt } from '@/components/runs/attempt'
import { RunFacts } from '@/components/runs/run-facts'
import { PageHeader } from '@/components/shell/page-header'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { Fold } from '@/components/ui/fold'
import { GateLink } from '@/components/ui/gate-link'
import { VerdictTag } from '@/components/ui/verdict'
import { isFire } from '@/core/vocabulary'
import { attemptOf } from '@/domain/attempt'
import { labelActionOf } from '@/server/read/review/label-actions'
import { findRun } from '@/server/read/runs/run-detail'
import { screen } from '../../screen'

function Raw({ name, text }: { name: string; text: string | false | null }): ReactNode {
  return (
    text && (
      <Fold summary={name} className="mt-3">
        <CodeBlock className="mt-2">{text}</CodeBlock>
      </Fold>
    )
  )
}

export default screen<{ id: string }>(async ({ db, path }) => {
  const run = (await findRun(db, path.id)) ?? notFound()
  const changes = [run.masked && 'Secrets are masked.', run.trimmed && 'Long text is trimmed.']
    .filter(Boolean)
    .join(' ')
  const labelled = await labelActionOf(db, run.id)
  const unlabelled = isFire(run.verdict)
    ? 'It has no label yet.'
    : 'A gate can do harm without firing. Flag it with this run as the example.'
  return (
    <>
      <PageHeader
        title={`A run of ${run.gate}`}
        heading={<GateLink id={run.gateId} name={run.gate} />}
        subtitle={`One run, on ${run.event}${run.tool ? ` for ${run.tool}` : ''}`}
        controls={<ForgetButton session={run.session ?? undefined} />}
      />
      <div className="grid items-start gap-5 lg:grid-cols-[2fr_1fr]">
        <div className="flex min-w-0 flex-col gap-5">
          <Card
            title="What the gate said"
            action={<VerdictTag verdict={run.verdict} fault={run.fault} enforced={run.enforced} />}
          >
            <p className="wrap-anywhere whitespace-pre-wrap leading-6">
              {run.reason ?? (
                <span className="text-muted">
                  {run.verdict === 'pass' ? 'It had no objection.' : 'It gave no reason.'}
                </span>
              )}
            </p>
            <Raw name="stdout" text={run.stdout} />
            <Raw name="stderr" text={run.stderr} />
            <Raw name="Notes" text={run.notes.map((note) => JSON.stringify(note)).join('\n')} />
          </Card>
          <Card title="What was tried" hint={changes}>
            {run.input ? (
              <Attempt {...attemptOf(run.input)} />
            ) : (
              <p className="text-muted">The input has expired.{run.subject && ` It began: ${run.subject}`}</p>
            )}
            <Raw name="The input as JSON" text={run.input && JSON.stringify(run.input, null, 2)} />
          </Card>
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          <Card
            title={isFire(run.verdict) ? 'Was it right?' : 'Too strict, or too loose?'}
            action={<RunControls run={run} />}
          >
            <p className="wrap-anywhere text-muted">{labelled ? <Provenance action={labelled} /> : unlabelled}</p>
          </Card>
          <Card title="Details">
            <RunFacts run={run} />
          </Card>
        </div>
      </div>
    </>
  )
})
