import { setImmediate } from 'node:timers/promises'
import { chunk, uniq } from 'es-toolkit'
import { agent, recogniseAgent } from '@/core/agents'
import { withAgent } from '@/core/agents/sent-run'
import { heldToLimit, reachesLimit } from '@/core/time-limit'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import type { HookInput, Run } from '@/core/wire/run'
import { handlerKey } from '@/server/ingest/link/handlers'
import { type LinkedRun, linkRuns } from '@/server/ingest/link/link-runs'
import { prepareRuns } from '@/server/ingest/prepare/prepare-run'
import { TAP_RUN_ID } from '@/server/ingest/runs/ingest-runs'
import { addNotes, removeNotes } from '@/server/ingest/runs/record-notes'
import { recordVersions } from '@/server/ingest/runs/versions'
import type { Database, Store } from '@/server/store/database/database'
import { col, eb, listOf } from '@/server/store/database/expressions'
import { readSetting, writeSetting } from '@/server/store/database/settings'
import { allGates } from '@/server/store/gates'
import { withInputs } from '@/server/store/inputs/load-inputs'
import { followRuns } from '@/server/store/review/follow-runs'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { addToRollups, removeFromRollups } from '@/server/store/runs/rollups'
import { withSeries } from '@/server/store/runs/series'
import { VERSION_OF_SERIES } from '@/server/store/runs/series-filter'
import { removeFromStints } from '@/server/store/runs/stints'
import { reindexRuns } from '@/server/store/search/text-index'
import { mergeGates } from './gates/edit-gate'

const SETTING = 'judged-by-agent'
const PAGE_RUNS = 1000
const SHORTEST_LIKELY_TIMEOUT = 1

/**
 * Releases up to 0.2.0 judged every run as the default agent's, and called every signal a timeout. This judges again
 * those whose input shows another agent, and those that were cancelled, once in a database's life, a page to a
 * transaction. After that it reads one setting.
 */
export async function judgeAgain(db: Database): Promise<void> {
  if (await readSetting(db, SETTING)) return
  for (let after: number | undefined = 0; after !== undefined; await setImmediate()) {
    const page: { seq: number; packId: number; packLine: number }[] = await db.sql
      .selectFrom('Run')
      .select(['seq', 'packId', 'packLine'])
      .where('seq', '>', after)
      .orderBy('seq')
      .limit(PAGE_RUNS)
      .execute()
    const seqs = (await withInputs(db, page)).flatMap(({ seq, input }) =>
      input && recogniseAgent(input) !== DEFAULT_AGENT ? seq : [],
    )
    if (seqs.length > 0) await db.write((tx) => moveRuns(tx, seqs, asSent))
    after = page.at(-1)?.seq
  }
  for (const seqs of chunk(await cancelledTimeouts(db), PAGE_RUNS)) {
    await db.write((tx) => moveRuns(tx, seqs, (stored) => heldToLimit(asSent(stored))))
  }
  await joinTwinGates(db)
  await db.write((tx) => writeSetting(tx, SETTING, 'done'))
}

/**
 * Only a version's latest limit is stored, and an owner raises it after real timeouts. So an earlier run is known to
 * have been cancelled only if it ended sooner than any likely limit.
 */
async function cancelledTimeouts(db: Store): Promise<number[]> {
  const rows = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Run as r', 'r.seriesId', 's.id')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .innerJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
    .select(['r.seq', 'r.id', 'r.startedAt', 'r.durationMs', 'h.event', 'v.timeout', 'v.lastAt'])
    .where('s.verdict', '=', 'timeout')
    .execute()
  return rows.flatMap(({ seq, id, startedAt, durationMs, event, timeout, lastAt }) => {
    if (durationMs === null || !TAP_RUN_ID.test(id)) return []
    const limits = [timeout ?? undefined, ...(startedAt < lastAt ? [SHORTEST_LIKELY_TIMEOUT] : [])]
    return limits.some((each) => reachesLimit(durationMs, { event, handler: { timeout: each } })) ? [] : seq
  })
}

async function misjudged(tx: Store, seqs: number[]) {
  const rows = await tx.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .leftJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
    .selectAll('s')
    .select(['r.id as runId', 'r.seq', 'r.startedAt', 'r.durationMs', 'r.injectedChars', 'r.packId', 'r.packLine'])
    .select(['r.exitCode', 'r.stdout', 'r.stderr', 'r.notes', 'p.key as repo', 'v.timeout', 'v.condition'])
    .select(['h.key as handlerKey', 'h.event', 'h.command', 'h.name', col('h.gateId').as('gateId')])
    .where('r.seq', 'in', listOf(tx, seqs))
    .where(eb('s.agent', '=', DEFAULT_AGENT).and('s.source', '=', 'observed'))
    .execute()
  return (await withInputs(tx, rows)).filter(({ input }) => input)
}

type StoredRun = Awaited<ReturnType<typeof misjudged>>[number]

function asSent(stored: StoredRun): Run {
  const { runId, startedAt, durationMs, command, exitCode, stdout, stderr, verdict, repo, persona, version } = stored
  return withAgent({
    ...{ id: runId, startedAt, durationMs, command, exitCode, stdout, stderr, verdict, repo, persona },
    input: stored.input as HookInput,
    timedOut: verdict === 'timeout',
    enforced: stored.enforced,
    gate: stored.handlerKey === handlerKey(stored) ? null : stored.name,
    version: version || null,
    handler: { timeout: stored.timeout ?? undefined, if: stored.condition ?? undefined },
    notes: JSON.parse(stored.notes ?? '[]'),
  })
}

/** Each run keeps its row, so that flags and labels stay with it. */
async function moveRuns(tx: Store, seqs: number[], judged: (stored: StoredRun) => Run): Promise<void> {
  const stored = await misjudged(tx, seqs)
  if (stored.length === 0) return
  await removeFromRollups(tx, await withSeries(tx, stored))
  const linked = await linkRuns(tx, prepareRuns(stored.map(judged), 'observed'))
  const moves = stored.map((old, i) => ({ old, run: linked[i] as LinkedRun }))
  for (const { old, run } of moves) {
    const { id: _id, checkout: _checkout, extra: _extra, ...columns } = run.columns
    const row = { ...columns, seriesId: run.series[0], sessionId: run.sessionId }
    await tx.sql.updateTable('Run').set(row).where('seq', '=', old.seq).execute()
  }
  await addToRollups(
    tx,
    linked.map(({ columns, series }) => ({ ...columns, series })),
  )
  const moved = stored.map(({ seq }) => seq)
  await reindexRuns(tx, moved)
  await removeNotes(tx, moved)
  await addNotes(
    tx,
    moves.map(({ old, run }) => ({
      runSeq: old.seq,
      seriesId: run.series[0],
      startedAt: old.startedAt,
      notes: run.notes,
    })),
  )
  await followRuns(tx, moved)
  await leaveHandlers(
    tx,
    moves.filter(({ old, run }) => old.handlerId !== run.handlerId),
  )
}

/** A run whose event was unknown has gone to another handler, and may have left its gate empty. */
async function leaveHandlers(tx: Store, moves: { old: StoredRun; run: LinkedRun }[]) {
  if (moves.length === 0) return
  await recordVersions(
    tx,
    moves.map(({ run }) => run),
  )
  await removeFromStints(
    tx,
    moves.map(({ old }) => old),
  )
  for (const id of uniq(moves.map(({ old }) => old.gateId))) {
    const left = await countRuns(tx, { ...ALL_TIME, gateIds: [id] }, [])
    if (left.length === 0) await tx.prisma.gate.update({ where: { id }, data: { archived: true } })
  }
}

/** One script was two gates where two agents name its event differently. */
async function joinTwinGates(db: Database): Promise<void> {
  const gates = await allGates(db)
  for (const { id, name, event } of gates) {
    const twin = gates.find(
      (other) => other.id !== id && other.name === name && other.event === agent.commonEvent(event),
    )
    if (twin) await mergeGates(db, id, twin.id)
  }
}
