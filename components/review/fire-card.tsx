import { SearchCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { links } from '@/domain/links'
import type { CardStep, ReviewCard } from '@/domain/review/sample'
import { Attempt } from '../runs/attempt'
import { CodeBlock } from '../ui/code'
import { AndAgent } from '../ui/dashboard-context'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'
import { VerdictTag } from '../ui/verdict'

function Part({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <h2 className="wrap-anywhere mb-1.5 flex items-center gap-3 font-medium text-muted text-xs">{title}</h2>
      {children}
    </div>
  )
}

function Turns({ title, turns }: { title: string; turns: CardStep[] }): ReactNode {
  return (
    <Part title={title}>
      {turns.length === 0 && <p className="text-muted">Nothing is recorded.</p>}
      <ol className="flex flex-col gap-1.5">
        {turns.map(({ who, text, isCall }, i) => (
          <li key={i} className="wrap-anywhere line-clamp-3">
            <span className="mr-1.5 font-medium">{who}</span>{' '}
            <span className={isCall ? 'font-mono text-muted text-xs' : ''}>{text}</span>
          </li>
        ))}
      </ol>
    </Part>
  )
}

/** A long call scrolls, and opens at the first word that the gate named. */
function showFirstMark(box: HTMLElement | null): void {
  const top = box?.querySelector('mark')?.offsetTop ?? 0
  if (box && top > box.clientHeight - 40) box.scrollTop = top - box.clientHeight / 2
}

/** What the agent tried, what the gate said, and the turns around it. */
export function FireCard({ card }: { card: ReviewCard }): ReactNode {
  const { run, attempt, pointedWords, before, after, signs } = card
  const said = (
    <>
      What {run.gate} said <VerdictTag verdict={run.verdict} fault={run.fault} enforced={run.enforced} />
    </>
  )
  return (
    <article aria-label="Fire" className="grid min-h-72 lg:grid-cols-[3fr_2fr]">
      <div className="flex min-w-0 flex-col gap-5 p-5">
        {signs.map(({ kind, why }) => (
          <p key={kind} className="wrap-anywhere flex gap-2 rounded-lg bg-caution/10 px-3 py-2">
            <SearchCheck size={16} aria-hidden className="mt-0.5 shrink-0 text-caution" />
            {why}
          </p>
        ))}
        <Part title={`What the agent tried${run.tool ? `, with ${run.tool}` : ''}`}>
          {attempt ? (
            <section
              ref={showFirstMark}
              aria-label="The attempt"
              // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
              tabIndex={0}
              className="relative max-h-[50svh] overflow-y-auto"
            >
              <Attempt {...attempt} marked={pointedWords} />
            </section>
          ) : (
            <p className="text-muted">The input has expired. It began: {run.subject}</p>
          )}
        </Part>
        <Part title={said}>
          <p className="wrap-anywhere whitespace-pre-wrap text-[15px] leading-6">
            {run.reason ?? <span className="text-muted">It gave no reason.</span>}
          </p>
          {run.verdict === 'rewrite' && <CodeBlock className="mt-2">{run.stdout}</CodeBlock>}
        </Part>
        <p className="wrap-anywhere mt-auto text-muted text-xs">
          {run.repo} · {run.persona}
          <AndAgent agent={run.agent} /> · <Time at={run.startedAt} /> ·{' '}
          <FilterLink href={links.run(run.id)} target="_blank" className="link underline decoration-accent/30">
            Open the run
          </FilterLink>
        </p>
      </div>
      <div className="flex min-w-0 flex-col gap-5 p-5 max-lg:border-t lg:border-l">
        <Turns title="Before" turns={before} />
        <Turns title="After" turns={after} />
      </div>
    </article>
  )
}
