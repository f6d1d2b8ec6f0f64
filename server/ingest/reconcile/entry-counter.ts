import { partition } from 'es-toolkit'
import { agent } from '@/core/agents'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import { SUBAGENT_PLACE } from '@/domain/findings/rules/silent'
import { activityOf } from '@/domain/sessions/activity'
import type { Store } from '@/server/store/database/database'
import { replacing, upsertRows } from '@/server/store/database/insert'
import { Sums, TableSums } from '@/server/store/database/sums'
import { addToRollups, removeFromRollups } from '@/server/store/runs/rollups'
import { type Facets, withSeries } from '@/server/store/runs/series'
import {
  type EntryChange,
  type EntryRow,
  estimatedIn,
  type StoredEntry,
  toRow,
} from '@/server/store/sessions/entry-row'

/** What is taken of a run that is only estimated. */
const ASSUMED = {
  agent: DEFAULT_AGENT,
  version: '',
  verdict: 'pass',
  fault: '',
  flaw: '',
  source: 'estimated',
  durationMs: null,
  injectedChars: 0,
} as const

/** Everything that entries are counted in. An entry that changes is taken out as it was and put in as it is. */
export class EntryCounter {
  private readonly estimates = new Sums<
    Pick<Facets, 'handlerId' | 'repoId' | 'persona' | 'tool'> & { day: number },
    'runs' | 'firstAt'
  >()
  private readonly expectations = new TableSums('Expectation')
  private readonly activity = new TableSums('Activity')
  private readonly usage = new TableSums('Usage')

  constructor(private readonly tx: Store) {}

  /** Adds to the sums that are kept by day. */
  addDaily(entry: StoredEntry, sign: 1 | -1): void {
    const { repoId, persona, at, outcome } = entry
    const day = dayOf(at, this.tx.zone)
    const tool = entry.tool ?? ''
    const place = entry.agentId ? SUBAGENT_PLACE : entry.entrypoint
    for (const firing of entry.firings) {
      for (const handlerId of estimatedIn(firing)) {
        this.estimates.add({ day, handlerId, repoId, persona, tool }, { runs: sign }, { firstAt: at })
      }
      for (const handlerId of firing.due ?? []) {
        const isHeard = firing.heard?.includes(handlerId)
        const times = { firstAt: at, lastAt: at, heardAt: isHeard ? at : 0 }
        this.expectations.add(
          { day, handlerId, repoId, persona, place },
          { expected: sign, missed: isHeard ? 0 : sign },
          times,
        )
      }
    }
    if (entry.kind !== 'call' || (outcome !== 'ok' && outcome !== 'failed')) return
    const input = agent.toolKind(tool) === 'subagent' ? JSON.parse(entry.input ?? 'null') : null
    for (const [kind, name] of activityOf({ tool, input }, entry.files ? JSON.parse(entry.files) : [])) {
      this.activity.add({ day, repoId, persona, kind, name, tool }, { calls: sign })
    }
  }

  add(entry: StoredEntry, sign: 1 | -1): void {
    this.addDaily(entry, sign)
    if (entry.inputTokens === null) return
    this.usage.add(
      { sessionId: entry.sessionId, model: entry.model ?? '' },
      {
        messages: sign,
        inputTokens: sign * entry.inputTokens,
        cacheReadTokens: sign * (entry.cacheReadTokens ?? 0),
        cacheWriteTokens: sign * (entry.cacheWriteTokens ?? 0),
        outputTokens: sign * (entry.outputTokens ?? 0),
      },
    )
  }

  async store(): Promise<void> {
    await this.storeEstimates()
    await this.storeExpectations()
    await this.activity.addTo(this.tx)
    await this.usage.addTo(this.tx)
  }

  storeExpectations(): Promise<void> {
    return this.expectations.addTo(this.tx)
  }

  private async storeEstimates(): Promise<void> {
    const changes = this.estimates.changes().map(({ key, amounts: { runs = 0 }, times: { firstAt = 0 } }) => {
      return { runs, startedAt: firstAt, ...key, ...ASSUMED }
    })
    if (changes.length === 0) return
    const [added, removed] = partition(await withSeries(this.tx, changes), ({ runs }) => runs > 0)
    await addToRollups(this.tx, added)
    await removeFromRollups(
      this.tx,
      removed.map((count) => ({ ...count, runs: -count.runs })),
    )
  }
}

/** A sum that was taken back to nothing still holds the names that it was kept under. */
export async function dropEmptySums(tx: Store): Promise<void> {
  await tx.prisma.activity.deleteMany({ where: { calls: 0 } })
  await tx.prisma.expectation.deleteMany({ where: { expected: 0 } })
  await tx.prisma.usage.deleteMany({ where: { messages: 0 } })
}

/** Writes entries, and moves every count from what they were to what they are. */
export async function storeEntries(tx: Store, changes: readonly EntryChange[]): Promise<void> {
  const rows = changes.map(({ after }) => toRow(after))
  if (!rows[0]) return
  const replaced = replacing('Entry', ...(Object.keys(rows[0]) as (keyof EntryRow)[]))
  await upsertRows(tx, 'Entry', rows, ['id'], replaced)
  const tally = new EntryCounter(tx)
  for (const { before, after } of changes) {
    if (before) tally.add(before, -1)
    tally.add(after, 1)
  }
  await tally.store()
}
