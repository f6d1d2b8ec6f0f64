import { notFound } from 'next/navigation'
import { FlagButton } from '@/components/flags/flag-button'
import { ForgetButton } from '@/components/forget/forget-button'
import { SessionFigures } from '@/components/sessions/session-figures'
import { Timeline } from '@/components/sessions/timeline'
import { PageHeader } from '@/components/shell/page-header'
import { Card, CardNote } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { AndAgent } from '@/components/ui/dashboard-context'
import { Fold } from '@/components/ui/fold'
import { PageSteps } from '@/components/ui/pager'
import { ViewSwitch } from '@/components/ui/tabs'
import { Time } from '@/components/ui/time'
import { agentLabel, UNATTRIBUTED } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import { parseParams } from '@/domain/filter'
import { formatDuration, plural } from '@/domain/format'
import { EVERYWHERE, links, rangeParams } from '@/domain/links'
import { sessionTitle } from '@/domain/sessions/describe'
import { sessionViewSchema } from '@/domain/sessions/session'
import { sessionPage } from '@/server/read/sessions/session-page'
import { screen } from '../../screen'

export default screen<{ key: string }>(async ({ db, path, query }) => {
  const view = parseParams(sessionViewSchema, query)
  const page = (await sessionPage(db, path.key, view)) ?? notFound()
  const { key, agent, repo, root, persona, model, startedAt, endedAt } = page.session
  const days = { from: dayOf(startedAt, db.zone), to: dayOf(endedAt, db.zone) }
  const title = sessionTitle(page.title, repo)
  const onlyFires = view.show === 'fires'
  const views = [
    { name: 'Everything', href: links.session(key), isCurrent: !onlyFires },
    { name: 'Fires and failures', href: links.session(key, { show: 'fires' }), isCurrent: onlyFires },
  ]
  const subtitle = (
    <>
      <Time at={startedAt} /> ·{' '}
      {[formatDuration(endedAt - startedAt), repo, persona, model].filter(Boolean).join(' · ')}
      <AndAgent agent={agent} />
    </>
  )
  const counts = `${plural(page.totals.prompts, 'prompt')} and ${plural(page.totals.calls, 'tool call')}`
  const hint = page.hasTranscript
    ? `${counts}.`
    : `${counts} reached a gate. With no transcript, the rest is not known.`
  const gates = page.totals.gates
    .filter(({ gate }) => gate !== UNATTRIBUTED)
    .map(({ gateId, gate }) => ({ id: gateId, name: gate }))
  const context = { zone: db.zone, root, aftermaths: page.aftermaths, soughtRun: view.run }
  return (
    <>
      <PageHeader
        title={title}
        heading={<span className="line-clamp-2">{title}</span>}
        subtitle={subtitle}
        controls={
          <div className="flex gap-2">
            {gates.length > 0 && <FlagButton gates={gates} session={key} />}
            <ForgetButton session={key} />
          </div>
        }
      />
      <SessionFigures page={page} runsQuery={{ session: key, ...EVERYWHERE, ...rangeParams(days) }} />
      <Card title="Timeline" hint={hint} action={<ViewSwitch views={views} />} flush>
        {page.items.length > 0 ? (
          <div className="border-t pb-2">
            <Timeline items={page.items} context={context} />
          </div>
        ) : (
          <CardNote>No gate fired or failed in this session.</CardNote>
        )}
        <PageSteps
          page={page.page}
          pages={page.pages}
          hrefOf={(to) => links.session(key, { show: view.show, page: to })}
        />
      </Card>
      <Fold summary={`${agentLabel(agent)}’s id for this session`}>
        <CodeBlock className="mt-2 select-all">{key}</CodeBlock>
      </Fold>
    </>
  )
})
