import type { ReactNode } from 'react'
import { ReplayResult } from '@/components/gate-tests/replay-result'
import { RepoTestResult } from '@/components/gate-tests/repo-test'
import { TestStatusTag } from '@/components/gate-tests/test-status-tag'
import { Card } from '@/components/ui/card'
import { Prose } from '@/components/ui/code'
import { agent } from '@/core/agents'
import { gateCommandLine } from '@/domain/command-line'
import { type TestStatus, testStatusOf } from '@/domain/gate-tests/test-status'
import { repoTestDetails } from '@/server/read/gate-tests/repo-tests'
import { listReplays } from '@/server/read/replay/replays'
import type { PanelProps } from './panel'

function adviceFor(status: TestStatus, gate: string): string {
  const fromLabels = `To make cases from labelled fires, run \`${gateCommandLine('cases', gate)}\`.`
  return {
    untested: `Write cases in \`${agent.casesFolder}\` and run \`gatewatch test\`. ${fromLabels}`,
    'one-way': `A gate can be wrong in two directions, and its cases cover only one. ${fromLabels}`,
    changed: 'These results are for an earlier version. Run `gatewatch test` again.',
    failing: 'Fix the gate, or the case if that is what is wrong, then run `gatewatch test` again.',
    'both-ways': `Before you change it, try the change on recorded inputs: \`${gateCommandLine('replay', gate)} --command …\``,
  }[status]
}

export async function TestsPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const tests = await repoTestDetails(db, filter)
  const [replay, ...earlier] = await listReplays(db, gate.id)
  const status = testStatusOf(tests)
  return (
    <>
      {replay && <ReplayResult replay={replay} earlier={earlier} />}
      <Card
        id="tests"
        title="Tests"
        hint={<Prose text={adviceFor(status, gate.name)} />}
        action={tests.length !== 1 && <TestStatusTag status={status} />}
        flush
      >
        {tests.map((test) => (
          <RepoTestResult key={test.repo} test={test} />
        ))}
      </Card>
    </>
  )
}
