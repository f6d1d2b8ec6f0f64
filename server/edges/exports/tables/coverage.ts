import type { Coverage } from '@/domain/coverage/coverage'
import type { Cell } from '@/domain/coverage/matrix'
import type { SideDoor } from '@/domain/coverage/side-doors'
import type { Unguarded } from '@/domain/coverage/unguarded'
import { type ExportColumns, fields, isoTime } from '@/domain/exports/columns'
import type { CoverageView } from '@/domain/exports/tables'
import { parseFilter } from '@/domain/filter'
import type { GateTestStatus } from '@/domain/gate-tests/test-status'
import type { Gate } from '@/domain/gates/gate'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { testStatuses } from '@/server/read/gate-tests/statuses'
import { type ExportTable, wholeTable } from '../export-table'

function coverageTable<Row>(columns: ExportColumns<Row>, rowsOf: (coverage: Coverage) => Row[]): ExportTable {
  return wholeTable(columns, async ({ db, query, today, now }) =>
    rowsOf(await readCoverage(db, parseFilter(query, today), now)),
  )
}

const MATRICES = { repo: 'byRepo', persona: 'byPersona', agent: 'byAgent' } as const

/** A row for each cell of the matrix. */
function matrixTable(axis: 'repo' | 'persona' | 'agent'): ExportTable {
  return coverageTable<Cell & { gate: Gate; place: string | undefined }>(
    {
      gate: ({ gate }) => gate.name,
      event: ({ gate }) => gate.event,
      [axis]: ({ place }) => place,
      ...fields<Cell>('state', 'isWired', 'detail'),
    },
    (coverage) => {
      const { columns = [], rows = [] } = coverage[MATRICES[axis]] ?? {}
      return rows.flatMap(({ gate, cells }) => cells.map((cell, i) => ({ ...cell, gate, place: columns[i] })))
    },
  )
}

export const COVERAGE_TABLES: Record<CoverageView, ExportTable> = {
  repos: matrixTable('repo'),
  personas: matrixTable('persona'),
  agents: matrixTable('agent'),
  unguarded: coverageTable<Unguarded>(
    {
      ...fields<Unguarded>('kind', 'name', 'effect', 'calls'),
      tools: ({ tools }) => tools.join(', '),
      repos: ({ repos }) => repos.join(', '),
    },
    ({ unguarded }) => unguarded,
  ),
  'shell-writes': coverageTable<SideDoor>(
    {
      ...fields<SideDoor>('file', 'isProtected', 'calls'),
      gate: ({ gate }) => gate.name,
      repos: ({ repos }) => repos.join(', '),
    },
    ({ sideDoors }) => sideDoors,
  ),
}

export const testsTable = wholeTable<GateTestStatus>(
  {
    ...fields<GateTestStatus>('gate', 'event', 'status'),
    mustFire: ({ test }) => test?.mustFire,
    mustPass: ({ test }) => test?.mustPass,
    failed: ({ test }) => test?.failed,
    probesThrough: ({ test }) => test?.gaps,
    repo: ({ test }) => test?.repo,
    testedAt: ({ test }) => test && isoTime(test.ranAt),
  },
  async ({ db, query, today, now }) => {
    const filter = parseFilter(query, today)
    const { byRepo } = await readCoverage(db, filter, now)
    return testStatuses(
      db,
      byRepo.rows.map(({ gate }) => gate),
      filter,
    )
  },
)
