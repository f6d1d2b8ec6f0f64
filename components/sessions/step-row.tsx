import { clsx } from 'clsx'
import { Bot, Dot, Info, type LucideIcon, Play, User, Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import { partsOfCall } from '@/core/agents'
import { clip } from '@/core/clip'
import type { CallOutcome } from '@/core/wire/transcript'
import { formatCount, formatDuration, formatTime, plural, withEstimates } from '@/domain/format'
import { links } from '@/domain/links'
import { summaryOf } from '@/domain/sessions/describe'
import { isNotable, type Step } from '@/domain/sessions/step'
import { EditDiff } from '../runs/attempt'
import { ScrollHere } from '../ui/scrolling'
import { GateAct, type TimelineContext } from './gate-act'

const ICONS: Record<Step['kind'], LucideIcon> = {
  start: Play,
  prompt: User,
  reply: Bot,
  call: Wrench,
  notice: Info,
  event: Dot,
}
const OUTCOME_WORDS: Record<CallOutcome, string> = {
  ok: '',
  failed: 'failed',
  blocked: 'did not run',
  refused: 'not permitted',
  invalid: 'invalid call',
}
/** Marks a reply, so a tool of the same name must be told from it. */
const SPEAKER = 'Agent'
const LINE_CHARS = 300
const CLOCK_CHARS = '00:00:00'.length

/** The columns of every row: time, icon, content. */
export const ROW = 'grid grid-cols-[1rem_minmax(0,1fr)] gap-x-3 px-5 py-2 sm:grid-cols-[3.5rem_1rem_minmax(0,1fr)]'

export function Clock({ at, zone }: { at: number; zone: string }): ReactNode {
  const time = formatTime(at, zone)
  return (
    <time
      dateTime={new Date(at).toISOString()}
      title={time}
      className="text-muted text-xs tabular-nums leading-5 max-sm:hidden"
    >
      {time.slice(-CLOCK_CHARS)}
    </time>
  )
}

export function describePasses(recorded: number, estimated: number): string {
  return withEstimates(plural(recorded + estimated, 'pass', 'passes'), estimated)
}

export function StepRow({ step, context }: { step: Step; context: TimelineContext }): ReactNode {
  const Icon = ICONS[step.kind]
  const isShown = (run: Step['runs'][number]) => isNotable(run) || run.id === context.soughtRun
  const acts = step.runs.filter(isShown)
  const isHuman = step.kind === 'prompt' && !step.agentId
  return (
    <li className={clsx(ROW, 'relative', isHuman && 'my-1 border-y bg-accent/5 py-3 first:mt-0 first:border-t-0')}>
      <Clock at={step.at} zone={context.zone} />
      <Icon size={15} aria-hidden className={clsx('mt-0.5', isHuman ? 'text-accent' : 'text-muted')} />
      <div className="flex flex-col gap-2">
        <div className="flex items-start gap-x-4 max-sm:flex-col">
          <div className="min-w-0 max-w-full flex-1">
            <Act step={step} root={context.root} />
          </div>
          <Passes runs={step.runs.filter((run) => !isShown(run))} estimated={step.estimatedGateIds.length} />
        </div>
        {acts.length > 0 && <Change step={step} />}
        {acts.length > 0 && (
          <ul aria-label="What the hooks did" className="flex flex-col gap-1.5">
            {acts.map((run) => (
              <GateAct key={run.id} run={run} context={context} />
            ))}
          </ul>
        )}
        {acts.some(({ id }) => id === context.soughtRun) && <ScrollHere />}
      </div>
    </li>
  )
}

/** What the user or the agent did. */
function Act({ step, root }: { step: Step; root: string }): ReactNode {
  const { kind, text, agentId, outcome } = step
  if (kind === 'call') {
    const told = outcome !== 'blocked' && step.fromTranscript && text
    return (
      <>
        <p className="wrap-anywhere line-clamp-3">
          <span className="mr-2 font-medium">{step.tool === SPEAKER ? `${SPEAKER} tool` : step.tool}</span>{' '}
          <span className="font-mono text-xs">{clip(summaryOf(step, root), LINE_CHARS)}</span>
          {outcome && outcome !== 'ok' && (
            <span className="ml-2 whitespace-nowrap text-muted text-xs"> {OUTCOME_WORDS[outcome]}</span>
          )}
        </p>
        {told && <p className="truncate text-muted text-xs">{told}</p>}
      </>
    )
  }
  if (kind === 'prompt' || kind === 'reply') {
    return (
      <p className="wrap-anywhere line-clamp-6 max-w-3xl whitespace-pre-wrap">
        <span className="mr-2 font-medium">{kind === 'reply' ? SPEAKER : agentId ? 'Brief' : 'Prompt'}</span>{' '}
        {text || <span className="text-muted">No text is kept.</span>}
        {outcome === 'blocked' && <span className="ml-2 text-muted text-xs"> never reached the agent</span>}
      </p>
    )
  }
  const unnamed = kind === 'start' ? `The ${agentId ? 'subagent' : 'session'} started.` : 'Hooks ran.'
  return <p className="wrap-anywhere line-clamp-2 text-muted">{clip(text, LINE_CHARS) || unnamed}</p>
}

function Change({ step: { tool, input } }: { step: Step }): ReactNode {
  return partsOfCall(tool, input).edits.map((edit, i) => <EditDiff key={i} {...edit} />)
}

function Passes({ runs, estimated }: { runs: Step['runs']; estimated: number }): ReactNode {
  if (runs.length + estimated === 0) return null
  return (
    <details className="shrink-0 text-muted text-xs leading-5 sm:max-w-72 sm:text-right">
      <summary className="tabular-nums hover:text-ink">{describePasses(runs.length, estimated)}</summary>
      {runs.map(({ id, gate, verdict, durationMs }) => (
        <a key={id} href={links.run(id)} className="quiet-link block truncate py-0.5">
          {`${gate}${verdict === 'allow' ? ' (allow)' : ''} · ${formatDuration(durationMs)}`}
        </a>
      ))}
      {estimated > 0 && <p>{formatCount(estimated)} estimated from the matchers</p>}
    </details>
  )
}
