import { z } from 'zod'
import { clip } from '@/core/clip'
import { MASKING_EDITION } from '@/core/masking/edition'
import { safeText, storableText } from '@/core/masking/sanitize-value'
import { excerpt, maskedExcerpt } from '@/core/masking/transcript-excerpt'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import { describeIssues } from '@/core/user-error'
import {
  type Entry,
  entrySchema,
  type Thread,
  type TranscriptBatch,
  type TranscriptReply,
} from '@/core/wire/transcript'
import { clockObjection } from '@/domain/days'
import { filesOf } from '@/domain/sessions/activity'
import type { EntryColumns, StoredEntry } from '@/server/store/sessions/entry-row'
import { KEY_CHARS, repoKeyOf } from './prepare-run'

const compiledEntry = z.compile(entrySchema)

/** An entry with all the work done that needs no database. */
export interface PreparedEntry {
  /** Its ids and stored firings are still to be filled in. */
  columns: StoredEntry
  firings: Entry['firings']
}

export interface PreparedThread {
  sessionKey: string
  repoKey: string
  persona: string
  handlers: Thread['handlers']
  entries: PreparedEntry[]
}

function key(text: string | undefined): string | null {
  return text ? clip(storableText(text), KEY_CHARS) : null
}

/** Checks each entry by itself, and masks it unless this very masker has. */
export function prepareThreads(
  { threads, masking }: TranscriptBatch,
  now: number,
): {
  threads: PreparedThread[]
  rejected: TranscriptReply['rejected']
} {
  const rejected: TranscriptReply['rejected'] = []
  const excerptOf = masking === MASKING_EDITION ? maskedExcerpt : excerpt
  const prepared = threads.map((thread, threadIndex) => {
    const name = (text: string | undefined) => key(text && safeText(text).trim())
    const persona = name(thread.persona) ?? ''
    const who = { persona, entrypoint: name(thread.entrypoint) ?? '', agentId: key(thread.agentId) }
    const shared = { ...who, agentType: who.agentId && name(thread.agentType) }
    const entries = thread.entries.flatMap((candidate, index) => {
      const { data, error } = compiledEntry.safeParse(candidate)
      const reason = data ? (timeProblem(data, now) ?? handlerProblem(data, thread)) : describeIssues(error)
      if (reason) rejected.push({ thread: threadIndex, index, reason })
      return data && !reason ? [prepareEntry(data, excerptOf(data), thread, shared)] : []
    })
    const handlers = thread.handlers.map(({ event, command }) => ({
      event: safeText(event),
      command: safeText(unwrapCommand(command) ?? command),
    }))
    const repoKey = repoKeyOf(safeText(thread.repo))
    return { sessionKey: key(thread.session) ?? '', repoKey, persona, handlers, entries }
  })
  return { threads: prepared.filter(({ entries }) => entries.length > 0), rejected }
}

function timeProblem({ at, firings }: Entry, now: number): string | null {
  let objection = clockObjection(at, now)
  for (const { until, runs } of firings) {
    objection ??= clockObjection(until, now)
    for (const { run } of runs) objection ??= clockObjection(run.startedAt, now)
  }
  return objection && `at: ${objection}`
}

function handlerProblem({ firings }: Entry, { handlers }: Thread): string | null {
  const fit = firings.every(({ event, estimated, due, suspects, unrated }) =>
    [...estimated, ...due, ...suspects, ...unrated].every((i) => handlers[i]?.event === event),
  )
  return fit
    ? null
    : "firings: `estimated`, `due`, `suspects` and `unrated` must list the thread's handlers of that event"
}

type Shared = Pick<EntryColumns, 'persona' | 'entrypoint' | 'agentId' | 'agentType'>

function prepareEntry(
  entry: Entry,
  { text, input }: Pick<Entry, 'text' | 'input'>,
  { root, repo }: Thread,
  shared: Shared,
): PreparedEntry {
  const { revision, kind, at, firings, tokens } = entry
  const tool = key(entry.tool)
  const files = tool ? filesOf({ tool, input }, root ?? repo, entry.cwd && storableText(entry.cwd)) : []
  const columns: StoredEntry = {
    id: storableText(entry.id),
    revision,
    sessionId: 0,
    repoId: 0,
    persona: shared.persona,
    entrypoint: shared.entrypoint,
    agentId: shared.agentId,
    agentType: shared.agentType,
    promptId: key(entry.promptId),
    kind,
    at,
    from: Math.min(at, ...firings.map(({ from }) => from)),
    until: Math.max(at, ...firings.map(({ until }) => until)),
    text,
    tool,
    input: input ? JSON.stringify(input) : null,
    files: files.length > 0 ? JSON.stringify(files) : null,
    outcome: entry.outcome ?? null,
    model: key(entry.model),
    inputTokens: tokens?.input ?? null,
    cacheReadTokens: tokens?.cacheRead ?? null,
    cacheWriteTokens: tokens?.cacheWrite ?? null,
    outputTokens: tokens?.output ?? null,
    firings: [],
  }
  return { columns, firings }
}
