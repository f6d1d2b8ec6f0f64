import { uniq } from 'es-toolkit'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import type { Firing } from '@/core/wire/transcript'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import {
  type EntryChange,
  fromRow,
  type StoredEntry,
  type StoredFiring,
  unlessEmpty,
} from '@/server/store/sessions/entry-row'
import type { PreparedEntry, PreparedThread } from '../prepare/prepare-threads'
import { whenAdded } from './added-gates'
import { resolveHandlers } from './handlers'
import { resolveRepos } from './repos'
import { type ResolvedSession, resolveSessions } from './sessions'

interface Candidate {
  thread: PreparedThread
  entry: PreparedEntry
  before: StoredEntry | undefined
}

/** The entries that are new, or later revisions from the same session. A fork's copy of the past is neither. */
async function news(tx: Store, threads: PreparedThread[]): Promise<Candidate[]> {
  const ids = threads.flatMap(({ entries }) => entries.map(({ columns }) => columns.id))
  const rows = await tx.sql
    .selectFrom('Entry as e')
    .innerJoin('Session as n', 'n.id', 'e.sessionId')
    .selectAll('e')
    .select('n.key as sessionKey')
    .where('e.id', 'in', listOf(tx, ids))
    .execute()
  const latest = new Map(rows.map(({ id, sessionKey, revision }) => [id, { sessionKey, revision }]))
  const stored = new Map(rows.map(({ sessionKey: _, ...row }) => [row.id, row]))
  const candidates = new Map<string, Candidate>()
  for (const thread of threads) {
    for (const entry of thread.entries) {
      const { id, revision } = entry.columns
      const known = latest.get(id)
      if (known && (known.sessionKey !== thread.sessionKey || known.revision >= revision)) continue
      latest.set(id, { sessionKey: thread.sessionKey, revision })
      const row = stored.get(id)
      candidates.set(id, { thread, entry, before: row && fromRow(row) })
    }
  }
  return [...candidates.values()]
}

/** Gives each entry that brings something new the ids of everything it belongs to. */
export async function linkEntries(tx: Store, threads: PreparedThread[]): Promise<(EntryChange & { sent: Firing[] })[]> {
  const candidates = await news(tx, threads)
  if (candidates.length === 0) return []
  const used = uniq(candidates.map(({ thread }) => thread))
  const repos = await resolveRepos(
    tx,
    used.map(({ repoKey }) => repoKey),
  )
  const sessions = await resolveSessions(
    tx,
    candidates.map(({ thread: { sessionKey, repoKey, persona }, entry: { columns } }) => ({
      key: sessionKey,
      repoId: repos.get(repoKey) as number,
      agent: DEFAULT_AGENT,
      persona,
      model: columns.agentId ? null : columns.model,
      startedAt: columns.at,
      endedAt: columns.until,
    })),
  )
  const resolved = await resolveHandlers(
    tx,
    used.flatMap(({ handlers }) => handlers),
  )
  const handlerIds = new Map(
    used.map((thread) => [thread, resolved.splice(0, thread.handlers.length).map(({ id }) => id)]),
  )
  const addedAt = await whenAdded(tx, [...repos.values()])
  // Where these very entries show a run, the gate was there, whatever the scans say.
  const shown = new Set(
    candidates.flatMap(({ thread, entry }) =>
      entry.firings.flatMap(({ runs }) => runs.map(({ run }) => `${thread.repoKey} ${run.command}`)),
    ),
  )

  return candidates.map(({ thread, entry: { columns: after, firings }, before }) => {
    const session = sessions.get(thread.sessionKey) as ResolvedSession
    after.sessionId = session.id
    after.repoId = repos.get(thread.repoKey) as number
    // A subagent works for whoever started it.
    if (after.agentId) after.persona ||= session.persona
    const ids = handlerIds.get(thread) ?? []
    after.firings = firings.map((firing) => {
      const estimated = firing.estimated.filter(
        (i) =>
          firing.until >= addedAt(after.repoId, ids[i] as number) ||
          shown.has(`${thread.repoKey} ${thread.handlers[i]?.command}`),
      )
      return storedFiring({ ...firing, estimated }, ids)
    })
    return { before, after, sent: firings }
  })
}

function storedFiring(
  { event, from, until, callId, estimated, due, suspects, unrated, runs }: Firing,
  handlerIds: number[],
): StoredFiring {
  const idsOf = (indexes: number[]) => unlessEmpty(indexes.map((index) => handlerIds[index] as number))
  return {
    event,
    from,
    until,
    callId,
    estimated: idsOf(estimated),
    due: idsOf(due),
    suspects: idsOf(suspects),
    unrated: idsOf(unrated),
    runs: unlessEmpty(runs.map(({ run }) => run.id)),
    unnamed: unlessEmpty(runs.filter(({ unnamed }) => unnamed).map(({ run }) => run.id)),
  }
}
