import type { SentRun } from '@/core/wire/run'
import type { Params } from '@/domain/filter'
import type { GateFigures } from '@/domain/gates/gate'
import { labelRequestSchema } from '@/domain/review/label'
import type { RunDetail } from '@/domain/run'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires } from '@/server/actions/review/labels'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { readSample } from '@/server/read/review/sample-cards'
import { testDatabase } from './database'
import { lastMonth } from './runs'

/** A database with these runs, and what an owner does to it. */
export async function reviewing(runs: SentRun[]) {
  const db = await testDatabase()
  const send = async (more: SentRun[]) => {
    const { rejected } = await ingestRuns(db, more)
    if (rejected[0]) throw new Error(rejected[0].reason)
  }
  const label = (request: object) => labelFires(db, { by: 'owner', ...labelRequestSchema.parse(request) }, Date.now())
  const gate = async (filter = {}, name = 'guard') =>
    (await listGates(db, { ...lastMonth(), ...filter })).find((each) => each.name === name) as GateFigures
  await send(runs)
  return {
    db,
    send,
    label,
    gate,
    figure: async (filter = {}) => (await gate(filter)).falsePositives,
    findings: async (filter = {}) => (await listFindings(db, { ...lastMonth(), ...filter }, Date.now())).open,
    /** Labels the next fires in the random order, and gives them. */
    async sample(count: number, judge: (run: RunDetail) => string, filter: Params = {}) {
      const sampleId = await drawSample(db, filter, Date.now())
      const { cards } = await readSample(db, sampleId, count)
      for (const { run } of cards) await label({ runIds: [run.id], label: judge(run), sampleId })
      return cards.map(({ run }) => run)
    },
  }
}
