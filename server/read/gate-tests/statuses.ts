import { groupBy } from '@/core/group-by'
import { type GateTestStatus, leadingTest, TEST_STATUSES, testStatusOf } from '@/domain/gate-tests/test-status'
import type { Store } from '@/server/store/database/database'
import { repoTests, type TestFilter } from './repo-tests'

/** How well each of these gates is tested, worst first. */
export async function testStatuses(
  db: Store,
  gates: readonly { id: number; name: string; event: string }[],
  { repo }: TestFilter = {},
): Promise<GateTestStatus[]> {
  const tests = groupBy(await repoTests(db, { repo, gateIds: gates.map(({ id }) => id) }), ({ gateId }) => gateId)
  return gates
    .map(({ id, name, event }) => {
      const own = tests.get(id) ?? []
      return { gateId: id, gate: name, event, status: testStatusOf(own), test: leadingTest(own) ?? null }
    })
    .sort(
      (a, b) =>
        TEST_STATUSES.indexOf(a.status) - TEST_STATUSES.indexOf(b.status) ||
        (b.test?.gaps ?? 0) - (a.test?.gaps ?? 0) ||
        a.gate.localeCompare(b.gate),
    )
}
