import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { CaseResult, ProbeResult } from '@/core/wire/gate-tests'
import type { CountFilter } from '@/domain/filter'
import type { RepoTest, RepoTestDetail } from '@/domain/gate-tests/test-status'
import type { Store } from '@/server/store/database/database'
import { allOf, coalesce, col, eb, listOf, oneIf, subquery } from '@/server/store/database/expressions'

/** A test holds until the next one, so the range of days plays no part. */
export type TestFilter = Pick<CountFilter, 'repo' | 'gateIds'>

interface FileTest extends Omit<RepoTest, 'changed'> {
  file: string
  changed: number
}

/** The tested version `t` was still running when a version `v` began and, if they are one handler's, ran last. */
const OUTLASTED = subquery('Version as t')
  .select('hash')
  .where('handlerId', '=', col('GateTest.handlerId'))
  .where('repoId', '=', col('GateTest.repoId'))
  .where('hash', '=', col('GateTest.version'))
  .where('lastAt', '>=', col('v.firstAt'))
  .where((t) => t('t.handlerId', '<>', col('v.handlerId')).or('t.lastAt', '>', col('v.lastAt')))

/** A version `v` that has only been on trial has no stint. */
const DEPLOYED = subquery('Stint')
  .select('version')
  .where('Stint.handlerId', '=', col('v.handlerId'))
  .where('Stint.repoId', '=', col('v.repoId'))
  .where('Stint.version', '=', col('v.hash'))

/** Since the test, the handler has run as another version, or an edited command has begun to run in its place. */
const RAN_AS_ANOTHER_VERSION = eb.exists(
  subquery('Handler')
    .innerJoin('Version as v', 'v.handlerId', 'Handler.id')
    .select('v.hash')
    .where('v.repoId', '=', col('GateTest.repoId'))
    .where('gateId', '=', col('h.gateId'))
    .where(eb('v.script', 'is not', null).or('v.handlerId', '<>', col('GateTest.handlerId')))
    .where('v.hash', 'not in', ['', col('GateTest.version')])
    .where('v.lastAt', '>', col('GateTest.ranAt'))
    .where(eb.exists(DEPLOYED))
    .where(eb.not(eb.exists(OUTLASTED))),
)

const WIRED_NOW = subquery('Wiring')
  .innerJoin('Handler', 'Handler.id', 'handlerId')
  .select('Wiring.id')
  .where('repoId', '=', col('GateTest.repoId'))
  .where('until', 'is', null)
  .where('gateId', '=', col('h.gateId'))

/** A scan has seen an edit made after the test, whether or not the gate has run since. */
const WAS_EDITED = eb
  .exists(WIRED_NOW.where('changedAt', '>', col('GateTest.ranAt')))
  .and(eb.not(eb.exists(WIRED_NOW.where('version', '=', col('GateTest.version')))))

function fileTests(db: Store, { repo, gateIds }: TestFilter) {
  return db.sql
    .selectFrom('GateTest')
    .innerJoin('Handler as h', 'h.id', 'handlerId')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(['h.gateId', 'g.name as gate', 'p.name as repo', 'file', 'ranAt', 'mustFire', 'mustPass', 'failed', 'gaps'])
    .select(coalesce(col('GateTest.failingSince'), col('GateTest.ranAt')).as('failingSince'))
    .select(oneIf(RAN_AS_ANOTHER_VERSION.or(WAS_EDITED)).as('changed'))
    .where(allOf([repo !== undefined && eb('p.name', '=', repo), gateIds && eb('h.gateId', 'in', listOf(db, gateIds))]))
    .orderBy('p.name')
    .orderBy('file')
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
  const failingSince = Math.min(ranAt, ...files.flatMap((file) => (file.failed > 0 ? file.failingSince : [])))
  return { gateId, gate, repo, ranAt, failingSince, ...counts, changed: sum('changed') > 0 }
}

/** The last test of each gate in each repo. */
export async function repoTests(db: Store, filter: TestFilter): Promise<RepoTest[]> {
  return byGateAndRepo(await fileTests(db, filter).execute()).map(together)
}

export async function repoTestDetails(db: Store, filter: TestFilter): Promise<RepoTestDetail[]> {
  const tests = await fileTests(db, filter).select(['cases', 'probes']).execute()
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
