import { groupBy } from '@/core/group-by'
import { type GateTestStatus, leadingTest, TEST_STATUSES, testStatusOf } from '@/domain/gate-tests/test-status'
import type { Store } from '@/server/store/database/database'
import { modHandlers } from '@/server/store/gates'
import { repoTests, type TestFilter } from './repo-tests'

/** How well each of these gates is tested, worst first. A mod takes no cases, and is left out. */
export async function testStatuses(
  db: Store,
  gates: readonly { id: number; name: string; event: string }[],
  { repo }: TestFilter = {},
): Promise<GateTestStatus[]> {
  const tests = groupBy(await repoTests(db, { repo, gateIds: gates.map(({ id }) => id) }), ({ gateId }) => gateId)
  const mods = new Set((await modHandlers(db)).map(({ gateId }) => gateId))
  return gates
    .filter(({ id }) => tests.has(id) || !mods.has(id))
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
