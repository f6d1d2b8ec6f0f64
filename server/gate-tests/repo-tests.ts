import sql, { empty, type Sql } from 'sql-template-tag'
import type { CountFilter } from '@/domain/filter'
import type { RepoTest, RepoTestDetail } from '@/domain/test-status'
import type { CaseResult, ProbeResult } from '@/hooks-client/protocol/gate-tests'
import { groupBy, sumBy } from '@/hooks-client/protocol/group-by'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'

/** A test holds until the next one, so the range of days plays no part. */
export type TestFilter = Pick<CountFilter, 'repo' | 'gateIds'>

interface FileTest extends Omit<RepoTest, 'changed'> {
  file: string
  changed: number
}

/** Since the test, the handler has run as another version, or an edited command has begun to run in its place. */
const RAN_AS_ANOTHER_VERSION = sql`
  EXISTS (
    SELECT 1 FROM "Handler" o JOIN "Version" v ON v."handlerId" = o."id" AND v."repoId" = t."repoId"
    WHERE o."gateId" = h."gateId" AND (v."script" IS NOT NULL OR v."handlerId" <> t."handlerId")
      AND v."hash" NOT IN ('', t."version") AND v."lastAt" > t."ranAt"
      AND NOT EXISTS (
        SELECT 1 FROM "Version" s
        WHERE s."handlerId" = t."handlerId" AND s."repoId" = t."repoId" AND s."hash" = t."version" AND s."lastAt" >= v."firstAt"
          AND (s."handlerId" <> v."handlerId" OR s."lastAt" > v."lastAt")))`

const WIRED_NOW = sql`
  SELECT 1 FROM "Wiring" w JOIN "Handler" o ON o."id" = w."handlerId"
  WHERE w."repoId" = t."repoId" AND w."until" IS NULL AND o."gateId" = h."gateId"`

/** A scan has seen an edit made after the test, whether or not the gate has run since. */
const WAS_EDITED = sql`
  (EXISTS (${WIRED_NOW} AND w."changedAt" > t."ranAt") AND NOT EXISTS (${WIRED_NOW} AND w."version" = t."version"))`

function fileTests<Extra>(db: Store, { repo, gateIds }: TestFilter, extra: Sql = empty): Promise<(FileTest & Extra)[]> {
  return db.rows(sql`
    SELECT h."gateId", g."name" AS "gate", p."name" AS "repo", t."file", t."ranAt", t."mustFire", t."mustPass", t."failed",
      t."gaps", CASE WHEN ${RAN_AS_ANOTHER_VERSION} OR ${WAS_EDITED} THEN 1 ELSE 0 END AS "changed" ${extra}
    FROM "GateTest" t JOIN "Handler" h ON h."id" = t."handlerId" JOIN "Gate" g ON g."id" = h."gateId"
      JOIN "Repo" p ON p."id" = t."repoId"
    WHERE ${allOf([repo !== undefined && sql`p."name" = ${repo}`, gateIds && sql`h."gateId" IN ${listOf(db, gateIds)}`])}
    ORDER BY p."name", t."file"`)
}

function byGateAndRepo<Test extends FileTest>(tests: Test[]): Test[][] {
  return [...groupBy(tests, ({ gateId, repo }) => `${gateId} ${repo}`).values()]
}

function together(files: FileTest[]): RepoTest {
  const { gateId, gate, repo } = files[0] as FileTest
  const sum = (field: 'mustFire' | 'mustPass' | 'failed' | 'gaps' | 'changed'): number =>
    sumBy(files, (file) => file[field])
  const ranAt = Math.max(...files.map((file) => file.ranAt))
  const counts = { mustFire: sum('mustFire'), mustPass: sum('mustPass'), failed: sum('failed'), gaps: sum('gaps') }
  return { gateId, gate, repo, ranAt, ...counts, changed: sum('changed') > 0 }
}

/** The last test of each gate in each repo. */
export async function repoTests(db: Store, filter: TestFilter): Promise<RepoTest[]> {
  return byGateAndRepo(await fileTests(db, filter)).map(together)
}

export async function repoTestDetails(db: Store, filter: TestFilter): Promise<RepoTestDetail[]> {
  const tests = await fileTests<{ cases: string; probes: string | null }>(db, filter, sql`, t."cases", t."probes"`)
  return byGateAndRepo(tests).map((files) => ({
    ...together(files),
    cases: files.flatMap(({ file, cases }) =>
      (JSON.parse(cases) as CaseResult[]).map((result) => ({ ...result, file })),
    ),
    probes: files.some(({ probes }) => probes)
      ? files.flatMap(({ probes }): ProbeResult[] => JSON.parse(probes ?? '[]'))
      : null,
  }))
}
