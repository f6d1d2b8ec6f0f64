import type { Params } from '@/domain/filter'
import type { GateFigures } from '@/domain/gate'
import { labelRequestSchema } from '@/domain/review/label'
import type { RunDetail } from '@/domain/run'
import type { SentRun } from '@/hooks-client/protocol/run'
import { listFindings } from '@/server/findings/list-findings'
import { ingestRuns } from '@/server/ingest/ingest-runs'
import { listGates } from '@/server/queries/gates'
import { drawSample } from '@/server/review/draw-sample'
import { labelFires } from '@/server/review/labels'
import { readSample } from '@/server/review/sample-cards'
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
