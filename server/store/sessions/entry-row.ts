import type { FiringWindow } from '@/domain/sessions/pair-runs'
import type { Row } from '../database/tables'

/** One firing of an event's hooks. The lists hold handlers' ids, and are left out when empty. */
export interface StoredFiring {
  event: string
  from: number
  until: number
  callId?: string | undefined
  estimated?: number[] | undefined
  due?: number[] | undefined
  /** May have made the `unnamed` runs; of the `unrated` among them, no pass is known. */
  suspects?: number[] | undefined
  unrated?: number[] | undefined
  /** Those of `estimated`, `suspects` and `due` whose run a tap has sent. */
  heard?: number[] | undefined
  /** The ids of the runs that the transcript records. */
  runs?: string[] | undefined
  /** Those of `runs` that name no gate. */
  unnamed?: string[] | undefined
}

export type EntryRow = Omit<Row<'Entry'>, 'seq'>
export type EntryColumns = Omit<EntryRow, 'firings'>
export type StoredEntry = EntryColumns & { firings: StoredFiring[] }

export function fromRow({ seq: _, ...row }: EntryRow & { seq?: number }): StoredEntry {
  return { ...row, firings: JSON.parse(row.firings ?? '[]') }
}

export function toRow(entry: StoredEntry): EntryRow {
  return { ...entry, firings: entry.firings.length > 0 ? JSON.stringify(entry.firings) : null }
}

export function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined
}

type EntryFirings = Pick<StoredEntry, 'id' | 'kind' | 'sessionId' | 'agentId' | 'firings'>

export function occasionsOf<Each extends EntryFirings>(
  entry: Each,
): (FiringWindow & { entry: Each; firing: StoredFiring })[] {
  const { sessionId, agentId } = entry
  return entry.firings.map((firing) => {
    const callId = entry.kind === 'call' ? entry.id : (firing.callId ?? null)
    return { sessionId, agentId, callId, event: firing.event, from: firing.from, until: firing.until, entry, firing }
  })
}

/** The handlers that are counted as having passed, though nothing saw them. */
export function estimatedIn({ estimated = [], heard }: StoredFiring): number[] {
  return heard ? estimated.filter((handlerId) => !heard.includes(handlerId)) : estimated
}

export interface EntryChange {
  before: StoredEntry | undefined
  after: StoredEntry
}
