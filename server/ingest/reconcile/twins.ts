import { uniq } from 'es-toolkit'
import { isFire, isPass, type Verdict } from '@/core/vocabulary'
import { type PairableRun, pairRuns, SLACK_MS } from '@/domain/sessions/pair-runs'
import type { Store } from '@/server/store/database/database'
import { type Condition, eb, listOf, lookUp } from '@/server/store/database/expressions'
import type { RunMove } from '@/server/store/review/follow-runs'
import { handledRuns } from '@/server/store/runs/run-filter'
import { occasionsOf, type StoredEntry, type StoredFiring, unlessEmpty } from '@/server/store/sessions/entry-row'
import { retireRecords } from './retire'

/** As much of a run as it takes to know it again. */
export interface Likeness {
  id: string
  command: string
  verdict: Verdict
  reason: string | null
}

type StoredRun = Likeness & PairableRun & { seq: number; enforced: boolean }

function runsWhere(tx: Store, condition: Condition): Promise<StoredRun[]> {
  return handledRuns(tx)
    .select(['r.seq', 'r.id', 'r.sessionId', 'r.agentId', 'r.callId', 'r.startedAt', 'r.reason'])
    .select(['s.verdict', 's.enforced', 'h.event', 'h.command'])
    .where(condition)
    .execute()
}

/**
 * Compares entries with the runs that taps have sent, so that a run seen by both counts once. It notes on each
 * firing which of its expected handlers were heard, and retires stored records that have a twin.
 * Returns the ids of those `unstored` records that have a twin, and so must not be stored.
 */
export async function findTwins(
  tx: Store,
  entries: StoredEntry[],
  unstored: Map<string, Likeness>,
): Promise<Set<string>> {
  const redundant = new Set<string>()
  const observed = await observedNear(
    tx,
    entries.filter(({ firings }) => firings.length > 0),
  )
  if (observed.length === 0) return redundant
  const paired = pairRuns(entries.flatMap(occasionsOf), observed)

  const firings = [...paired.keys()].map(({ firing }) => firing)
  const commands = await commandsOf(tx, firings.flatMap(expectedIn))
  const recordIds = firings.flatMap(({ runs = [] }) => runs)
  const stored = await runsWhere(tx, eb('r.id', 'in', listOf(tx, recordIds)))
  const storedById = new Map(stored.map((run) => [run.id, run]))
  const moves: RunMove[] = []
  for (const [{ firing }, own] of paired) {
    const isHeard = (handlerId: number) => own.some(({ command }) => command === commands.get(handlerId))
    firing.heard = unlessEmpty(expectedIn(firing).filter(isHeard))
    const free = new Set(own)
    for (const id of firing.runs ?? []) {
      const old = storedById.get(id)
      const record = old ?? unstored.get(id)
      const twin = record && twinAmong([...free], record, firing.unnamed?.includes(id) === true)
      if (!twin) continue
      free.delete(twin)
      redundant.add(id)
      if (old) moves.push({ from: old.seq, to: twin.seq })
    }
  }
  await retireRecords(tx, moves)
  return redundant
}

function expectedIn({ estimated = [], due = [], suspects = [] }: StoredFiring): number[] {
  return [...estimated, ...due, ...suspects]
}

async function observedNear(tx: Store, entries: StoredEntry[]): Promise<StoredRun[]> {
  if (entries.length === 0) return []
  const sessionIds = uniq(entries.map(({ sessionId }) => sessionId))
  const callIds = entries.map(({ id, firings }) => firings[0]?.callId ?? id)
  const from = entries.reduce((earliest, entry) => Math.min(earliest, entry.from), Infinity) - SLACK_MS
  const until = entries.reduce((latest, entry) => Math.max(latest, entry.until), 0) + SLACK_MS
  const isNear = eb('r.callId', 'is', null).and(eb.between('r.startedAt', from, until))
  const isObserved = eb('r.sessionId', 'in', listOf(tx, sessionIds)).and('s.source', '=', 'observed')
  return runsWhere(tx, isObserved.and(eb('r.callId', 'in', listOf(tx, callIds)).or(isNear)))
}

async function commandsOf(tx: Store, handlerIds: number[]): Promise<Map<number, string>> {
  const rows = await lookUp(tx, 'Handler', 'id', uniq(handlerIds), 'command')
  return new Map(rows.map(({ id, command }) => [id, command]))
}

function twinAmong(runs: StoredRun[], record: Likeness, unnamed: boolean): StoredRun | undefined {
  // To the agent, a run without effect was a pass.
  const observed = runs.filter(({ enforced }) => enforced || (!unnamed && isPass(record.verdict)))
  const sameGate = observed.find(({ command }) => command === record.command)
  if (!unnamed) return sameGate
  const alike = observed.filter(({ verdict }) => verdict === record.verdict)
  // Claude Code words a reason that was left out, and shortens a long one.
  const sameWords = alike.find(({ reason }) => reason === record.reason)
  const mayBe = alike.find(({ reason }) => !reason || !record.reason || record.reason.includes(reason.slice(0, 200)))
  const sameWordsOtherwise = observed.find(({ reason }) => reason !== null && reason === record.reason)
  const isCleared = sameGate && isPass(sameGate.verdict) && isFire(record.verdict)
  return sameWords ?? mayBe ?? sameWordsOtherwise ?? (isCleared ? undefined : sameGate)
}
