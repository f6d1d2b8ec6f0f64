import type { ReactNode } from 'react'
import { plural } from '@/domain/format'
import type { GateTestStatus } from '@/domain/gate-tests/test-status'
import { Card } from '../ui/card'
import { Code } from '../ui/code'
import { ExportMenu } from '../ui/export-menu'
import { Fold } from '../ui/fold'
import { pageOf } from '../ui/list-page'
import { TestStatusTable } from './test-status-table'

function Table({ list, label, rows }: { list: string; label: string; rows: GateTestStatus[] }): ReactNode {
  const page = pageOf(list, rows, { textOf: ({ gate, event }) => `${gate} ${event}` })
  return rows.length > 0 && <TestStatusTable label={label} page={page} />
}

/** Coverage's answer to "which gates has nobody proved?". */
export function TestStatusCard({ statuses }: { statuses: GateTestStatus[] }): ReactNode {
  if (statuses.length === 0) return null
  const proved = statuses.filter(({ status }) => status === 'both-ways').length
  const hint = (
    <>
      Tested both ways, on what must fire and what must not: {proved} of {plural(statuses.length, 'gate')}. Results come
      from <Code>gatewatch test</Code>.
    </>
  )
  const sound = statuses.filter(({ status, test }) => status === 'both-ways' && !test?.gaps)
  return (
    <Card id="tests" title="Tests" hint={hint} action={<ExportMenu table="tests" />} flush>
      <Table list="tests" label="Tests" rows={statuses.filter((status) => !sound.includes(status))} />
      {sound.length > 0 && (
        <Fold summary={`${plural(sound.length, 'gate')} with nothing to fix`} flush>
          <Table list="tested-gates" label="Gates with nothing to fix" rows={sound} />
        </Fold>
      )}
    </Card>
  )
}
