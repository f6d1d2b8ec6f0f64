import type { CaseResult, ProbeResult } from '@/core/wire/gate-tests'

/** Worst first. */
export const TEST_STATUSES = ['failing', 'changed', 'untested', 'one-way', 'both-ways'] as const
export type TestStatus = (typeof TEST_STATUSES)[number]

/** The counts of one gate's last test in one repo. */
export interface RepoTest {
  gateId: number
  gate: string
  repo: string
  ranAt: number
  /** Cases in which the gate must block, ask, warn or otherwise act. */
  mustFire: number
  mustPass: number
  failed: number
  /** Where any failed: the first of the tests in a row that the gate has failed. */
  failingSince: number
  gaps: number
  /** Whether the repo now has a version of the gate other than the one tested. */
  changed: boolean
}

export interface RepoTestDetail extends RepoTest {
  cases: (CaseResult & { file: string })[]
  /** Null where the cases were not probed. */
  probes: ProbeResult[] | null
}

export function repoTestStatus({ failed, changed, mustFire, mustPass }: RepoTest): TestStatus {
  if (failed > 0) return 'failing'
  if (changed) return 'changed'
  return mustFire > 0 && mustPass > 0 ? 'both-ways' : 'one-way'
}

/** The test that speaks for a gate: a failure or a change anywhere, else its fullest. */
export function leadingTest<Test extends RepoTest>(tests: readonly Test[]): Test | undefined {
  const order: TestStatus[] = ['failing', 'changed', 'both-ways', 'one-way']
  const rank = (test: Test): number => order.indexOf(repoTestStatus(test))
  return tests.toSorted((a, b) => rank(a) - rank(b) || b.ranAt - a.ranAt)[0]
}

export function testStatusOf(tests: readonly RepoTest[]): TestStatus {
  const leading = leadingTest(tests)
  return leading ? repoTestStatus(leading) : 'untested'
}

export interface GateTestStatus {
  gateId: number
  gate: string
  event: string
  status: TestStatus
  /** The test that the status comes from. */
  test: RepoTest | null
}
