import type { GateTest, TestReport } from '@/core/wire/gate-tests'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'
import { recordingOf } from '@/hooks-client/privacy/privacy'
import { NOT_RECORDED } from '@/hooks-client/privacy/without-text'
import { repoRootOf } from '@/hooks-client/repos/repo'
import type { ProjectTests } from './run-tests'

/** Sends a project's results, as far as the owner lets that project be recorded. */
export async function reportTests(server: Destination, tests: ProjectTests, ranAll: boolean): Promise<void> {
  const recording = recordingOf(tests.projectDir)
  if (recording === 'excluded') return
  const repo = repoRootOf(tests.projectDir)
  const report: TestReport = {
    repo,
    ranAt: new Date().toISOString(),
    // A worktree or a subfolder has only some of the repo's case files.
    complete: ranAll && tests.errors.length === 0 && repo === tests.projectDir,
    gates: recording === 'full' ? tests.gates : tests.gates.map(withoutText),
  }
  await callApi(server, '/api/v1/tests', { body: report, timeoutMs: 10_000 })
}

function withoutText(test: GateTest): GateTest {
  const hidden = NOT_RECORDED
  return {
    ...test,
    cases: test.cases.map((result) => ({ ...result, name: hidden, failure: result.failure && hidden })),
    probes: test.probes?.map(({ gotThrough }) => ({ case: hidden, variation: hidden, why: '', gotThrough })) ?? null,
  }
}
