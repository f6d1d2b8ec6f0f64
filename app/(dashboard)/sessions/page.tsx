import { SessionTable } from '@/components/sessions/session-table'
import { PageHeader } from '@/components/shell/page-header'
import { Card, CardNote } from '@/components/ui/card'
import { Code } from '@/components/ui/code'
import { ExportMenu } from '@/components/ui/export-menu'
import { Pager } from '@/components/ui/pager'
import { ViewSwitch } from '@/components/ui/tabs'
import { parseParams } from '@/domain/filter'
import { formatRange } from '@/domain/format'
import { href } from '@/domain/links'
import { sessionListViewSchema } from '@/domain/sessions/session'
import { listSessions } from '@/server/read/sessions/sessions'
import { screen } from '../screen'

export default screen(async ({ db, filter, query }) => {
  const { show } = parseParams(sessionListViewSchema, query)
  const blocked = show === 'blocked'
  const { sessions, next } = await listSessions(db, filter, { cursor: query.cursor, blocked })
  const views = [
    { name: 'All', href: '/sessions', isCurrent: !blocked },
    { name: 'With blocks', href: href('/sessions', { show: 'blocked' }), isCurrent: blocked },
  ]
  const actions = (
    <div className="flex items-center gap-4">
      <ViewSwitch views={views} />
      <ExportMenu table="sessions" />
    </div>
  )
  return (
    <>
      <PageHeader title="Sessions" subtitle="What happened, and what did the gates do about it?" />
      <Card title={formatRange(filter)} hint="The last active comes first." action={actions} flush>
        {sessions.length > 0 ? (
          <SessionTable sessions={sessions} />
        ) : (
          <CardNote>
            No session matches. Try a longer range, or send transcripts from another folder with{' '}
            <Code>gatewatch import PATH</Code>.
          </CardNote>
        )}
        <Pager path="/sessions" query={query} next={next} />
      </Card>
    </>
  )
})
