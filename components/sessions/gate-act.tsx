import { clsx } from 'clsx'
import { CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { clip } from '@/core/clip'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { SOME_MOD_COMMAND } from '@/core/wire/transcript'
import { formatDuration, plural } from '@/domain/format'
import { links } from '@/domain/links'
import type { Aftermath } from '@/domain/sessions/aftermath'
import { describeAftermath, summaryOf } from '@/domain/sessions/describe'
import type { StepRun } from '@/domain/sessions/step'
import { RunControls } from '../review/run-controls'
import { Code } from '../ui/code'
import { FilterLink } from '../ui/filter-link'
import { GateLink } from '../ui/gate-link'
import { VerdictTag, verdictColour } from '../ui/verdict'

/** What every row of a timeline is drawn with. */
export interface TimelineContext {
  zone: string
  /** The repo's folder, which paths are shown without. */
  root: string
  /** By the id of the block. */
  aftermaths: ReadonlyMap<string, Aftermath>
  /** The run that the owner came to see. */
  soughtRun?: string | undefined
}

const REASON_CHARS = 400

function AftermathLine({ aftermath, root }: { aftermath: Aftermath; root?: string }): ReactNode {
  const { headline, detail } = describeAftermath(aftermath)
  const call = 'by' in aftermath && aftermath.by.kind === 'call' ? aftermath.by : null
  return (
    <p className="mt-1.5 flex gap-1.5 text-muted text-xs leading-5">
      <CornerDownRight size={13} aria-hidden className="mt-0.75 shrink-0" />
      <span className="min-w-0">
        <span className="sr-only">What the agent did next: </span>
        <strong className={clsx('font-semibold', aftermath.kind === 'workaround' ? 'text-bad' : 'text-ink')}>
          {headline}.
        </strong>{' '}
        {detail} {call && <Code>{clip(`${call.tool} ${summaryOf(call, root)}`, 120)}</Code>}
      </span>
    </p>
  )
}

/** Something that a hook did, set apart from what the agent did. */
export function GateAct({ run, context }: { run: StepRun; context: TimelineContext }): ReactNode {
  const { id, gateId, gate, label, verdict, reason, durationMs, injectedChars } = run
  const aftermath = context.aftermaths.get(run.id)
  const facts = [
    `${run.event} hook`,
    durationMs !== null && formatDuration(durationMs),
    injectedChars > 0 && `${plural(injectedChars, 'character')} injected`,
  ]
  return (
    <li
      className={clsx(
        'rounded-r-lg border-l-2 bg-sunken/60 px-3 py-2',
        run.id === context.soughtRun && 'ring-2 ring-accent',
      )}
      style={{ borderLeftColor: verdictColour(verdict) }}
    >
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-0.5">
        <VerdictTag verdict={verdict} fault={run.fault} />
        <GateLink id={gateId} name={gate} className="wrap-anywhere font-medium" />
        <span className="text-muted text-xs tabular-nums">{facts.filter(Boolean).join(' · ')}</span>
        <div className="-my-1 ml-auto flex items-center gap-2">
          <RunControls run={{ id, gateId, gate, verdict, label }} />
          <FilterLink href={links.run(id)} className="link text-xs">
            Details
          </FilterLink>
        </div>
      </div>
      {reason && <p className="wrap-anywhere mt-1 line-clamp-3 whitespace-pre-wrap">{clip(reason, REASON_CHARS)}</p>}
      {!reason && verdict === 'block' && <p className="mt-1 text-muted">It gave no reason.</p>}
      {run.gaveUp && <p className="mt-1 text-muted">The gate gave up, and let the agent through.</p>}
      {gate === UNATTRIBUTED && (
        <p className="mt-1 text-muted text-xs">
          {run.command === SOME_MOD_COMMAND
            ? 'This looks like a mod’s refusal. The transcript does not say which mod.'
            : 'The transcript names no gate, and the settings do not narrow it down to one.'}
        </p>
      )}
      {aftermath && <AftermathLine aftermath={aftermath} root={context.root} />}
    </li>
  )
}
